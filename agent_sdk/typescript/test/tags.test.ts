import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TagFilter } from "../src/index.js";

/** The Python scanner is tested on the same file. Its pieces that are text are what is shown. */
const CASES: { text: string; pieces?: unknown[] }[] = JSON.parse(
  readFileSync(new URL("../../../../tests/agent_sdk/tag_cases.json", import.meta.url), "utf8"),
).cases;

function shown(chunks: string[]): string {
  const filter = new TagFilter();
  return chunks.map((chunk) => filter.feed(chunk)).join("") + filter.flush();
}

for (const { text, pieces = [text] } of CASES) {
  test(`${JSON.stringify(text)} is shown alike at every split`, () => {
    const expected = pieces.filter((piece) => typeof piece === "string").join("");
    assert.equal(shown(text.split("")), expected);
    for (let n = 0; n <= text.length; n++) {
      assert.equal(shown([text.slice(0, n), text.slice(n)]), expected);
    }
  });
}

test("only what may be a tag is held back", () => {
  const filter = new TagFilter();
  const chunks = ["Sure. <vault", "_write>secret</vault_wr", "ite> If a <", " b. <scratchpad>x"];
  assert.deepEqual(
    chunks.map((chunk) => filter.feed(chunk)),
    ["Sure. ", "", " If a ", "< b. "],
  );
  assert.equal(filter.flush(), "<scratchpad>x");
});
