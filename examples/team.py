"""A coordinator chooses an agent, which delegates a task and gets the result back.

Run it while a hub is running. The models' replies are scripted.
"""

from agent_sdk import Hub

TASK = "Find out why the VAT on invoices is wrong"

with Hub() as hub:
    hub.agent("accountant").write("VAT on invoices is computed in billing/tax.py")
    hub.agent("gardener").write("The roses are pruned in March")

    # The coordinator's model asks who knows most. The best agent is named first.
    planning = hub.agent("manager", role="coordinator").session("planning")
    ranking = planning.output('<hub_vaults query="VAT on invoices"/>').results[0].text
    chosen = hub.agent(ranking.split()[0])
    print(f"The coordinator chose {chosen.name}:\n{ranking}\n")

    # That agent's model delegates with a tag, and its host collects the child's token.
    session = chosen.session("vat", budget=8000)
    history = [{"role": "user", "content": f"{TASK}. Never change a sent invoice."}]
    session.window(history)
    reply = session.output(f"I will have that checked. <hub_delegate>{TASK}</hub_delegate>")
    history.append({"role": "assistant", "content": reply.text})

    for child in chosen.children():
        if child.state == "out":
            work = hub.agent(child.name, token=child.token).session("work", budget=8000)
            print(work.window([{"role": "user", "content": "Start."}]).messages[-1]["content"])
            work.output("<hub_return>The rate was 19%, and should be 20%</hub_return>")

    print(session.window(history).messages[-1]["content"])
