/** The parsed `body` column of each row that a query finds. */
export function selectBodies<Body>(
  { sql }: { sql: SqlStorage },
  query: string,
  ...values: SqlStorageValue[]
): Body[] {
  return sql
    .exec<{ body: string }>(query, ...values)
    .toArray()
    .map(({ body }) => JSON.parse(body));
}

/** The one number that a query finds; zero for no row or NULL. */
export function selectNumber(
  { sql }: { sql: SqlStorage },
  query: string,
  ...values: SqlStorageValue[]
): number {
  const [row = {}] = sql.exec(query, ...values).toArray();
  return Number(Object.values(row)[0] ?? 0);
}
