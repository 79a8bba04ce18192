"""Optional reflection, in which a model may only point at sentences that were said.

`stretch` numbers them, `job` asks the model, `marking` checks its answer and keeps what holds,
and `reflector` decides when.
"""
