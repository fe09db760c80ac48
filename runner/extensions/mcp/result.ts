import type { CallToolResult } from "@modelcontextprotocol/client";
import type { ToolResult } from "../../journal/tool-result.ts";
import { BODY_BYTES, firstBytes } from "../../tools/clip.ts";
import { fenced } from "../../tools/fence.ts";

type Block = CallToolResult["content"][number];

const PICTURE = /^image\/(?:png|jpeg|gif|webp)$/;
const MOST_PICTURE_CHARACTERS = 4_000_000;

export function resultOf({ content, structuredContent, isError }: CallToolResult): ToolResult {
  const picture = content.find(isPicture);
  const text = content.map(textOf).join("\n") || JSON.stringify(structuredContent) || "(no output)";
  const shown = firstBytes(text, BODY_BYTES);
  const cut = shown.length < text.length ? "\n[The result was cut here. Ask for less.]" : "";
  return {
    ok: !isError,
    content: `${isError ? "The tool reports an error.\n" : ""}${fenced(shown, "MCP result")}${cut}`,
    image: picture && `data:${picture.mimeType};base64,${picture.data}`,
  };
}

function isPicture(block: Block): block is Block & { type: "image" } {
  return (
    block.type === "image" && PICTURE.test(block.mimeType) && block.data.length <= MOST_PICTURE_CHARACTERS
  );
}

function textOf(block: Block): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "resource":
      return "text" in block.resource
        ? block.resource.text
        : `[A file that is not text: ${block.resource.uri}]`;
    case "resource_link":
      return `[${block.name}: ${block.uri}]`;
    case "image":
    case "audio":
      return `[${block.mimeType}]`;
  }
}
