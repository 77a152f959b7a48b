"""The two tools of `--scaffold tools`. They look into an item's documents in memory, so they can reach nothing else."""

from __future__ import annotations

from collections.abc import Mapping

from benchcore.models.wire import Tool, ToolCall

INSTRUCTION = "\nThe documents are not shown here: read them with the tools before you answer. First call list_files."
TOOLS = (
    Tool("list_files", "List the path of every document.", {"type": "object", "properties": {}}),
    Tool(
        "read_file",
        "Read one document. Call it many times in one turn to read several.",
        {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]},
    ),
)


def use(call: ToolCall, documents: Mapping[str, str]) -> str:
    if call.name == "list_files":
        return "\n".join(documents)
    if call.name != "read_file":
        return "Error: no such tool. The tools are list_files and read_file."
    path = str(call.arguments.get("path")).lower().removeprefix("sandbox://").removeprefix("./")
    return documents.get(path) or documents.get(f"corpus/{path}") or "Error: no such document. Call list_files."
