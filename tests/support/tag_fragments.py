"""Pieces of which the tests of both tag scanners make their random replies."""

FRAGMENTS = [
    *("<scratchpad>", "</scratchpad>", "<scratchpad_get/>", "<vault_write", "</vault_write >"),
    *("<recall query='a>b'/>", ' keywords="x"', "<RECALL", "/>", ">", "<", "</", "=", '"', "'"),
    *("`", "``", "```", "~~~", "\n", "\r\n", " ", "    ", "<![CDATA[", "]]>", "]", "<!", "<![CD"),
    *("<think>", "</think>", "<div>", "word", "é🙂", "&", "scratch", "pad"),
]
