// The other end of node.py: one line of JSON for each message. It also stands in for Django's catalog.

import { createInterface } from "node:readline";

globalThis.gettext = (message) => message;

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value);

export function ask(question) {
  console.log(JSON.stringify({ question }));
  return read();
}

export async function serve(work) {
  console.log(JSON.stringify({ result: await work(await read()) }));
}
