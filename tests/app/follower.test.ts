import { effect, signal } from "@preact/signals";
import { expect, onTestFinished, test, vi } from "vitest";
import { Follower } from "../../web/app/subgroups/follower.ts";

function followed() {
  const [data, setting, unrelated] = [signal("A"), signal(1), signal(0)];
  const runs: { signal: AbortSignal; finish: () => void; fail: () => void }[] = [];
  const follower = new Follower<string>(
    () => [data.value, setting.value],
    ({ signal }) => {
      const result = `${data.value}${setting.value}${unrelated.value}`;
      return new Promise((resolve, reject) =>
        runs.push({ signal, finish: () => resolve(result), fail: () => reject(new Error("No.")) }),
      );
    },
  );
  const stop = effect(() => follower.follow());
  onTestFinished(stop);
  return { data, setting, unrelated, runs, follower, stop };
}

test("a result is withdrawn the moment its inputs change, and only they start new work", async () => {
  const { data, setting, unrelated, runs, follower } = followed();
  runs[0].finish();
  await vi.waitFor(() => expect(follower.current.value).toBe("A10"));
  unrelated.value++;
  expect(runs).toHaveLength(1);
  setting.value++;
  expect([follower.current.value, follower.earlier(1)]).toEqual([undefined, "A10"]);
  data.value = "B";
  expect(follower.earlier(1)).toBeUndefined();
  expect(runs[1].signal.aborted).toBe(true);
  runs[2].finish();
  runs[1].finish();
  await vi.waitFor(() => expect(follower.current.value).toBe("B21"));
});

test("cancelled work waits to be asked for again", () => {
  const { runs, follower } = followed();
  follower.task.cancel();
  follower.follow();
  expect(runs).toHaveLength(1);
  follower.run();
  expect(runs).toHaveLength(2);
});

test("an error goes with the inputs that caused it, even while the view is closed", async () => {
  const { data, runs, follower, stop } = followed();
  runs[0].fail();
  await vi.waitFor(() => expect(follower.task.error.value).toBe("No."));
  stop();
  data.value = "B";
  expect(follower.task.error.value).toBeUndefined();
  expect(runs).toHaveLength(1);
});
