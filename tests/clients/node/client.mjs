// Uses @clickhouse/client, and prints what it sees.
import { createClient } from "@clickhouse/client";

const [port, , database] = process.argv.slice(2);
const client = createClient({
  url: `http://127.0.0.1:${port}`,
  database,
  compression: { request: true, response: true },
  clickhouse_settings: { output_format_json_quote_64bit_integers: 1, output_format_json_quote_decimals: 1 },
});

async function show(query, options = {}) {
  const { meta, data } = await (await client.query({ query, ...options })).json();
  console.log(JSON.stringify([meta, data]));
  return data;
}

console.log((await client.ping()).success);
await show("SHOW TABLES");
await client.insert({ table: "copy", values: await show("SELECT * FROM source ORDER BY id"), format: "JSONEachRow" });
await show("SELECT {s:String} AS s, {t:DateTime64(3)} AS t, {a:Array(Nullable(Int8))} AS a", {
  query_params: { s: "it's\t", t: new Date(1700000000123), a: [1, null] },
});
await show("SELECT * FROM missing").catch((error) => console.log(error.code, error.type));
const endless = "SELECT count() FROM numbers(100000000000) WHERE number % 2003 = 1001 SETTINGS max_execution_time = 3";
await show(endless, { abort_signal: AbortSignal.timeout(300) }).catch((error) => console.log(error.message));
await show("SELECT count() FROM copy");
await client.close();
