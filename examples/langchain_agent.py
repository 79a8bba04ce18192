"""A LangChain agent with the hub behind it.

With a hub running:  python examples/langchain_agent.py openai:gpt-5-mini
Without an argument the model is scripted, so that no key is needed.
"""

import sys

from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from agent_sdk import Hub
from agent_sdk.hosts.langchain import CrystalHubMiddleware


class Scripted(GenericFakeChatModel):
    def bind_tools(self, *_, **__):
        return self


save = {"id": "1", "name": "vault_write", "args": {"text": "Deploys go through staging"}}
script = iter([AIMessage("", tool_calls=[save]), "Noted."])
model = sys.argv[1] if sys.argv[1:] else Scripted(messages=script)

agent = create_agent(model, middleware=[CrystalHubMiddleware("builder", budget=16_000)])
request = {"messages": [("user", "Remember that deploys go through staging.")]}
result = agent.invoke(request, {"configurable": {"thread_id": "release"}})

print(result["messages"][-1].text)
print([crystal.text for crystal in Hub().agent("builder").crystals()])
