"""A coordinator asks who knows, assigns to that agent, and gets its answer, under a team rule.

Run it while a hub is running. The models' replies are scripted.
"""

from agent_sdk import Hub
from agent_sdk.models import Window


def show(who: str, window: Window) -> None:
    print(f"--- {who} is told:\n{window.messages[-1]['content']}\n")


with Hub() as hub:
    manager = hub.agent("manager", role="coordinator")
    manager.write("Customers say that the VAT on invoices is wrong since March")
    hub.agent("accountant").write("VAT rates for invoices are set in billing/tax.py")
    hub.agent("gardener").write("The roses are pruned in March")

    (office := hub.workspace("office")).configure()
    for name in ("manager", "accountant", "gardener"):
        office.add_member(name)
    office.add_standing_rule("Nobody deploys on Fridays.")

    planning = manager.session("planning", budget=8000)
    history = [{"role": "user", "content": "Get the VAT fixed. Never change a sent invoice."}]
    show("manager", planning.window(history))

    # The coordinator's model asks who knows most. The best agent is named first.
    ranking = planning.output('<hub_vaults query="VAT rates"/>').results[0].text
    expert = hub.agent(ranking.split()[0])
    task = f'<hub_delegate to="{expert.name}">Find out why the VAT is wrong</hub_delegate>'
    history.append({"role": "assistant", "content": planning.output(f"I will ask. {task}").text})

    # The expert's host sleeps until there is work, and then runs a turn.
    for given in expert.wait(timeout=30).given:
        work = expert.session(given.id, budget=8000)
        show(expert.name, work.window([{"role": "user", "content": "Start."}]))
        work.output(f'<hub_return task="{given.id}">The rate was 19%, not 20%</hub_return>')

    manager.wait(timeout=30)
    show("manager", planning.window([*history, {"role": "user", "content": "Any news?"}]))
