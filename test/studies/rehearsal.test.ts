import { expect, test } from "vitest";
import { Rehearsal } from "../../src/studies/kit/rehearsal.js";

const file = { slug: "rule", source: "", params: [{ name: "dice", initial: "1" }], outline: [] };

function rehearsing(counts, answer = async () => []) {
  const stage = { asked: [], quiet: true, atOnce: 0, mostAtOnce: 0 };
  const engine = async (_, { set }) => {
    stage.asked.push(set.dice);
    stage.mostAtOnce = Math.max(stage.mostAtOnce, ++stage.atOnce);
    return answer(stage).finally(() => stage.atOnce--);
  };
  const rehearsal = new Rehearsal(engine, () => stage.quiet);
  for (const dice of counts) rehearsal.note(file, { set: { dice } });
  return { rehearsal, stage };
}

test("a rehearsal asks each question once, one at a time, and the latest first", async () => {
  const { rehearsal, stage } = rehearsing([1, 2, 1, 3]);
  await Promise.all([rehearsal.resume(), rehearsal.resume()]);
  rehearsal.note(file, { set: { dice: 2 } });
  await rehearsal.resume();
  expect(stage).toMatchObject({ asked: [3, 2, 1], mostAtOnce: 1 });
});

test("it gives way to the reader, and goes on later", async () => {
  const { rehearsal, stage } = rehearsing([1, 2, 3], async (stage) => (stage.quiet = stage.asked.length > 1));
  await rehearsal.resume();
  expect(stage.asked).toEqual([3]);
  stage.quiet = true;
  await rehearsal.resume();
  expect(stage.asked).toEqual([3, 2, 1]);
});

test("a fault does not end it", async () => {
  const { rehearsal, stage } = rehearsing([1, 2], () => Promise.reject(new Error("too much work")));
  await rehearsal.resume();
  expect(stage.asked).toEqual([2, 1]);
});
