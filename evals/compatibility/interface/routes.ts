import { objectOf, type Snapshot, snapshotOf } from "./snapshot.ts";

/** Every route's roles, parameters, body, replies and error codes, from the OpenAPI document that a gateway serves. */
export function routesOf({ document, operations }): Snapshot {
  const [takes, gives] = [{}, {}];
  for (const [route, { parameters = [], requestBody, security = [], responses }] of operations) {
    const at = (place: string) => {
      const found = parameters.filter((parameter) => parameter.in === place);
      return found.length > 0
        ? { name: place, schema: objectOf(found), required: found.some(isRequired) }
        : [];
    };
    const roles = security.flatMap(({ token }) => token);
    const body = requestBody?.content["application/json"].schema;
    takes[route] = objectOf([
      ...(roles.length > 0 ? [{ name: "role", schema: { enum: roles }, required: true }] : []),
      ...["query", "header"].flatMap(at),
      ...(body ? [{ name: "body", schema: body, required: requestBody.required }] : []),
    ]);

    const errors = [];
    for (const [status, { content, headers = {}, description }] of Object.entries(responses)) {
      if (Number(status) >= 400) {
        errors.push(...description.match(/\w+/g).map((code) => `${status} ${code}`));
        continue;
      }
      for (const [type, { schema }] of Object.entries(content)) gives[`${route} ${status} ${type}`] = schema;
      for (const [name, { schema }] of Object.entries(headers)) gives[`${route} ${status} ${name}`] = schema;
    }
    gives[`${route} errors`] = { enum: errors };
  }
  gives["An error"] = document.components.schemas.ErrorBody;
  return snapshotOf({ takes, gives }, document);
}

function isRequired({ required }): boolean {
  return required === true;
}
