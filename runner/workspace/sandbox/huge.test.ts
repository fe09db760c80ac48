import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { MOST_FOLDERS_REVISITED } from "../folders.ts";
import { needs } from "../needs.fixture.ts";
import { newMachine } from "./sandbox.fixture.ts";

test(
  "past the cap on folders, secrets stay hidden, plants are found, and the user is told",
  needs("bubblewrap"),
  async () => {
    const { host, open, notices, workspace } = newMachine({
      "z/deep/.env": "made-up",
      "app/.env": "made-up",
    });
    host(`git init -q; seq ${MOST_FOLDERS_REVISITED} | xargs mkdir`);
    const { sh, settle } = await open();

    await sh(
      "mv app z/moved; mkdir app; touch app/.env .git/hooks/pre-commit; git init -q z/sub; touch z/sub/.git/hooks/pre-commit",
    );

    expect(existsSync(`${workspace}/.git/hooks/pre-commit`)).toBe(false);
    const { output } = await sh(
      "ls z/deep/.env z/moved/.env | wc -l; cat z/deep/.env z/moved/.env 2>/dev/null",
    );
    expect(output.trim()).toBe("2");
    await settle();
    expect(existsSync(`${workspace}/z/sub/.git/hooks/pre-commit`)).toBe(false);
    expect(notices.filter((notice) => notice.includes("This folder is huge"))).toHaveLength(1);
  },
);
