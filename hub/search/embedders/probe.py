"""How much a sentence's meaning says that it should keep holding.

The probe is a line fitted through the examples below in the space of whichever embedder is in
use. The examples are model-written.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from vaults.index.vectors import Array

_RIDGE = 1.0

_LASTING = """\
Do not touch the generated files.
Nothing gets deployed on Fridays.
Every pull request needs a passing build and one review.
Secrets stay out of the logs.
Tabs, not spaces.
The archive directory belongs to another team and is not ours to change.
Check with me first whenever money is involved.
Keep your answers short and skip the pleasantries.
Write dates as day, month, year.
Customer data never leaves the company network.
Our house style is plain language with no jargon.
Anything above fifty euros needs my sign-off.
New code comes with type hints and tests.
We support only the two latest browser versions.
Address clients by their surname.
Quote prices in dollars with tax included.
Backups are kept for ninety days at least.
Drafts only; I press send myself.
Cite a source for each claim you make.
My mornings are reserved for focused work.
Legal signs off on all public statements.
Third-party libraries require approval.
It is fine to restart the test server from now on.
I eat no pork and drink no alcohol.
Loud, crowded places make me anxious.
I get seasick, so boats are out.
I cannot climb stairs because of a bad knee.
I care more about durability than about looks.
Horror and gore are not for me.
I buy second-hand wherever possible, for ethical reasons.
I understand things best from worked examples rather than theory.
I have a strong dislike of scented products.
I am firmly against services that collect personal data.
My skin reacts badly to wool.
I would always choose a small independent business over a chain.
Spicy food disagrees with me.
I live on a tight budget and stay away from luxury brands.
squash merges only
Branches are named after their ticket.
Errors go to stderr, results to stdout.
Whoever edits the schema updates the docs as well.
snake case for file names
Support tickets from enterprise accounts are answered first.
Press enquiries go through the communications team.
Receipts are saved as PDF in the shared drive.
Copy my assistant on travel bookings.
Refer to the product by its full name.
American spelling in all documents.
My name is Robin, and I go by they.
Weekends are family time.
Check the calendar before proposing a date.
Sort lists alphabetically.
Temperatures in Celsius, please.
Не меняй настройки сервера без согласования.
Отвечай кратко и по делу.
所有改动都必须先经过审核。"""

_PASSING = """\
Thanks, that is all for today.
Yes, go ahead with that one.
Can you take a look at this error?
My order number is 48213 and my name is on the account.
I have not got the details with me.
The build failed again this morning.
Open the second file and show me the top.
I would like to change the date of my appointment.
That sounds good to me.
It arrived last week and the box was damaged.
What does this function return?
Run the tests again.
I am working on the login page.
Sorry, I meant the other one.
Please cancel it and refund my card.
Let me check and get back to you.
Summarise this article for me.
I went hiking with my sister at the weekend.
It is raining here.
Now do the same for the next batch.
Is there anything else that could be done?
I was told that it would be ready by Tuesday.
Here is the output that I got.
Fix the typo in the title.
We are meeting the supplier tomorrow at three.
I see, that is a pity.
Add a button that exports the table.
Book the earlier option for two people, please.
I need help with a payment that did not go through.
This is really important to me and I hope you can help.
The page shows a blank screen after I click save.
Recommend something to read on holiday.
I just got back from lunch.
Charge the difference to the card on file.
Hello, I have a question about my subscription.
Looks like it works now.
I would prefer the second option then.
Write a poem about the sea.
Translate the following paragraph into French.
Given the list below, find the odd one out.
Explain how this algorithm works.
Sort out the items in folder seven.
Make a plan for the coming week.
Rename the variable and update the callers.
the deploy is stuck again
Send the report to finance this afternoon.
Move my dentist appointment to Thursday.
Update the README with the new flag.
Delete the temporary branch.
The meeting has been moved to room four.
Check the server log for errors.
Reply to the last email and say yes.
Our customer reported a crash on Android.
The invoice total is wrong.
Clean up these imports.
The dog is barking and the tea is ready.
Покажи, что получилось.
Спасибо, всё работает.
帮我看一下这个问题。"""

EXAMPLES = _LASTING.splitlines() + _PASSING.splitlines()


@dataclass(frozen=True)
class Probe:
    """A linear classifier of sentence vectors."""

    direction: Array
    centre: Array

    @classmethod
    def fit(cls, vectors: Array) -> Self:
        """`vectors` are those of `EXAMPLES`."""
        labels = np.where(np.arange(len(EXAMPLES)) < len(_LASTING.splitlines()), 1.0, -1.0)
        centre = vectors.mean(axis=0)
        spread = vectors - centre
        similarity = spread @ spread.T
        # Models differ in how far apart they put sentences, and the ridge has to follow.
        ridge = _RIDGE * similarity.diagonal().mean() * np.eye(len(labels))
        return cls(spread.T @ np.linalg.solve(similarity + ridge, labels), centre)

    def score(self, vector: Array) -> float:
        """Above 0 for what lasts, and below for what passes."""
        return float(np.clip((vector - self.centre) @ self.direction, -1, 1))
