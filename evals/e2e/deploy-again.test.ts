import { expect, onTestFinished, test } from "vitest";
import { logIn } from "../../runner/cli/commands/deploy/log-in.ts";
import { DeploymentRecord } from "../../runner/cli/commands/deploy/record.ts";
import { forgetLogin, readLogins, saveLogin } from "../../runner/client/logins.ts";
import { ADMIN_TOKEN, useGateway } from "../support/gateway.ts";
import { newUser } from "../support/user.ts";

const gateway = useGateway();

function machine() {
  const { home, close } = newUser();
  onTestFinished(close);
  const deployment = { url: gateway.url, name: "gatehouse", database_id: "id" };
  return { home, deploy: () => logIn(home, new DeploymentRecord(home, deployment), ADMIN_TOKEN) };
}

test("an upgrade keeps a token that the user has logged in with since", async () => {
  const { home, deploy } = machine();
  const first = await deploy();
  const { secret: agent } = await gateway.token();
  await saveLogin(home, gateway.url, { agent });

  await deploy();

  expect(readLogins(home).tokens[gateway.url]).toEqual({ ...first, agent });
});

test("after a logout, the same tokens come back", async () => {
  const { home, deploy } = machine();
  const first = await deploy();
  await forgetLogin(home, gateway.url);

  expect(await deploy()).toEqual(first);
});

test.for(["--name=staging", "--reset-admin", "--dry-run"])(
  "%s before rotate-key is refused, since it would be ignored",
  async (flag) => {
    const user = newUser();
    onTestFinished(user.close);

    expect(await user.run(["deploy", flag, "rotate-key"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("rotate-key takes no flags"),
    });
  },
);
