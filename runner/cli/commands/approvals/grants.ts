import type { Command } from "commander";
import { formatTime } from "../../../../shared/figures.ts";
import { Grant } from "../../../../shared/wire/approvals.ts";
import { Deleted } from "../../../../shared/wire/lists.ts";
import { apiAs } from "../../../client/connection.ts";
import type { Column } from "../../../terminal/table.ts";
import { findTokenId } from "../../find-token.ts";
import { JSON_FLAG, type JsonFlag, printList, printResult } from "../../listing.ts";
import { openApi, openConnection } from "../../session.ts";

const COLUMNS: Column<Grant>[] = [
  { title: "grant", cell: ({ id }) => id },
  { title: "token", cell: ({ token_id }) => token_id },
  {
    title: "lasts",
    cell: ({ run_id, expires_at }) =>
      run_id ?? (expires_at ? `until ${formatTime(expires_at)} UTC` : "always"),
  },
  { title: "lets it", cell: ({ covers }) => covers },
];

export function defineGrants(approvals: Command): void {
  approvals
    .command("grants")
    .description("List the approvals that were widened to a run, or to always")
    .option("--token <token>", "only this token's, by id or name")
    .option(...JSON_FLAG)
    .action(list);
  approvals
    .command("revoke <grant>")
    .description("Remove a grant, so that its calls are asked about again")
    .option(...JSON_FLAG)
    .action(revoke);
}

async function list({ json, token }: JsonFlag & { token?: string }): Promise<void> {
  const connection = await openConnection();
  const api = apiAs(connection, "approver", "admin", "agent");
  printList(await api.list("/v1/grants", Grant, { token_id: await findTokenId(connection, token) }), {
    json,
    columns: COLUMNS,
    empty: "There are no grants.",
  });
}

async function revoke(id: string, flags: JsonFlag): Promise<void> {
  const api = await openApi("approver", "admin");
  printResult(
    await api.send(`DELETE /v1/grants/${encodeURIComponent(id)}`, Deleted),
    flags,
    `Removed ${id}.`,
  );
}
