import { expect, test } from "vitest";
import { readDocument } from "./document.ts";
import { planImport } from "./plan.ts";

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const jsonBody = (schema) => ({
  requestBody: { required: true, content: { "application/json": { schema } } },
});
const TEXT = { type: "string" };

function plan(paths, { options = {}, ...more } = {}) {
  const servers = [{ url: "https://{host}/v2/", variables: { host: { default: "api.test" } } }];
  return planImport(readDocument({ openapi: "3.0.3", servers, paths, ...more }, "api.json"), options);
}

const only = (operation, more) => plan({ "/a": { post: operation } }, more).capabilities[0];

test("parameters and a body's fields become flat arguments, each with a name of its own", () => {
  const { capabilities } = plan(
    {
      "/pets/{id}": {
        parameters: [{ $ref: "#/components/parameters/id" }],
        patch: {
          operationId: "pets/updateOne",
          summary: "Change a pet",
          parameters: [
            { name: "tags[]", in: "query", schema: { type: "array", items: TEXT } },
            { name: "ids", in: "query", explode: false, schema: { type: "array" } },
            { name: "X-Trace", in: "header", schema: TEXT },
            { name: "Accept", in: "header", required: true },
            { name: "filter", in: "query", style: "deepObject", schema: { type: "object" } },
          ],
          ...jsonBody({ allOf: [ref("Pet"), { required: ["id"] }] }),
        },
      },
    },
    {
      components: {
        parameters: {
          id: {
            name: "id",
            in: "path",
            schema: { type: "integer", format: "int64", minimum: 0, exclusiveMinimum: true },
          },
        },
        schemas: {
          Pet: {
            required: ["born"],
            properties: { id: TEXT, secret: { ...TEXT, nullable: true, "x-vendor": 1 }, born: ref("Stamp") },
          },
          Stamp: { ...TEXT, readOnly: true },
        },
      },
    },
  );

  expect(capabilities).toEqual([
    {
      name: "pets_update_one",
      description: "Change a pet",
      parameters: {
        type: "object",
        properties: {
          id: { type: "integer", minimum: 0, exclusiveMinimum: 0 },
          tags: { type: "array", items: TEXT },
          ids: { type: "string", description: "(A list, separated by commas)" },
          "X-Trace": TEXT,
          body_id: TEXT,
          body_secret: { type: ["string", "null"] },
        },
        required: ["id", "body_id"],
      },
      request: {
        method: "PATCH",
        url: "https://api.test/v2/pets/{{id}}",
        query: { "tags[]": "{{tags}}", ids: "{{ids}}" },
        headers: { "X-Trace": "{{X-Trace}}" },
        json: { id: "{{body_id}}", secret: "{{body_secret}}" },
      },
    },
  ]);
});

test("a cycle is kept as a reference, and a body that is no plain object is one argument", () => {
  const Node = { type: "array", items: ref("Node") };

  const { parameters, request } = only(jsonBody(ref("Node")), { components: { schemas: { Node } } });

  const kept = { type: "array", items: { $ref: "#/$defs/Node_1" } };
  expect(parameters).toMatchObject({ properties: { body: kept }, $defs: { Node_1: kept } });
  expect(request.json).toBe("{{body}}");
});

test("references that would double at every level are not written out", () => {
  const level = (n) => [
    `L${n}`,
    n === 30 ? TEXT : { properties: { a: ref(`L${n + 1}`), b: ref(`L${n + 1}`) } },
  ];
  const schemas = Object.fromEntries(Array.from({ length: 31 }, (_, n) => level(n)));

  expect(Object.keys(only(jsonBody(ref("L0")), { components: { schemas } }).parameters.$defs)).toHaveLength(
    30,
  );
});

test.each([
  [{ type: "http", scheme: "Bearer" }, { headers: { Authorization: "Bearer {{secret}}" } }],
  [{ type: "http", scheme: "basic" }, { headers: { Authorization: "Basic {{secret_base64}}" } }],
  [{ type: "oauth2" }, { headers: { Authorization: "Bearer {{secret}}" } }],
  [{ type: "apiKey", in: "header", name: "X-Key" }, { headers: { "X-Key": "{{secret}}" } }],
  [{ type: "apiKey", in: "cookie", name: "sid" }, { headers: { Cookie: "sid={{secret}}" } }],
])("%j says where the secret goes, but for an operation that is open", (key, request) => {
  const secured = {
    security: [{ key: [] }],
    components: { securitySchemes: { key } },
    options: { hasSecret: true },
  };

  expect(only({}, secured).request).toMatchObject(request);
  expect(only({ security: [] }, secured).request.headers).toBeUndefined();
});

test.each([
  [{ requestBody: { content: { "multipart/form-data": {} } } }, /multipart/],
  [jsonBody({ $ref: "other.yaml#/Pet" }), /in another file/],
  [jsonBody(ref("Missing")), /does not exist/],
  [{ parameters: [{ $ref: "#/paths/~1a/post/parameters/0" }] }, /refers to itself/],
  [{ parameters: [{ name: "sid", in: "cookie", required: true }] }, /cookie parameter "sid"/],
  [{ parameters: "none" }, /"parameters" is malformed/],
  [{ security: [{ a: [], b: [] }] }, /a with b/],
  [{ servers: [{ url: "https://other.test" }] }, /server of its own/],
])("%j is skipped with its reason, and the rest is kept", (post, reason) => {
  expect(plan({ "/a": { get: {}, post } })).toMatchObject({
    capabilities: [{ name: "get_a" }],
    skipped: [{ name: "post_a", reason: expect.stringMatching(reason) }],
  });
});

test("--only takes names, operation ids and tags, and one that matches nothing is an error", () => {
  const paths = { "/a": { get: { operationId: "pets/list" }, put: { tags: ["Pet Shop"] }, post: {} } };
  const namesFor = (...globs) =>
    plan(paths, { options: { only: globs, prefix: "zoo" } }).capabilities.map(({ name }) => name);

  expect(namesFor("pets/*", "pet shop", "zoo_pets_list")).toEqual(["zoo_pets_list", "zoo_put_a"]);
  expect(() => namesFor("post_b")).toThrow(/Did you mean "post_a"/);
});

test("a file that cannot be imported says what to do", () => {
  expect(() => readDocument({ swagger: "2.0" }, "api.json")).toThrow(/Convert it/);
  expect(() => plan({}, { servers: [{ url: "/api" }] })).toThrow(/--base-url/);
});
