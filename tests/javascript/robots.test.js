import assert from "node:assert/strict";
import { test } from "node:test";
import { check, fleet, parse, solve, World } from "sidestep";

const files = {
  "hall.pgm": `P2 8 4 1 ${"1 ".repeat(31)} 0`,
  "hall.yaml": "{image: hall.pgm, resolution: 0.25, origin: [0, 0, 0], occupied_thresh: 0.65, free_thresh: 0.196}",
};
const readHall = () => parse(files["hall.yaml"], "hall.yaml", { files, robot_radius: 0.2, cell_size: 0.5 });

test("a ROS map keeps its radius and pixels, and a new agent in its world is a robot", async () => {
  const hall = await readHall();
  assert.deepEqual(hall.robot_radius, { cells: 0.4 });
  assert.deepEqual(hall.pixels, [{ per_cell: 2, size: [8, 4], runs: [31, 1] }]);
  const world = new World(hall);
  assert.deepEqual(world.scenario.pixels, hall.pixels);
  // The second call takes the quick way.
  for (let call = 0; call < 2; call++) {
    const [answer] = world.solve({ start: [0, 0], goal: [1, 0], speed: "1/4" }).agents;
    assert.deepEqual([answer.radius, answer.parked, answer.yaw], [0.4, true, [0, 0]]);
    assert.deepEqual(answer.trajectory?.flat(), [0.25, 0.75, 0, 0.75, 0.75, 4]);
  }
});

test("headings and a robot's times need no frame", async () => {
  const level = { sidestep: 1, map: ["S.", "#G"], agents: [{ start: "S", goal: "G", turn_cost: 1, radius: 0.3 }] };
  for (const { agents } of [await solve(level), new World(level).solve(level.agents[0])]) {
    assert.deepEqual(agents[0].headings?.flat(), ["right", 0, "down", 2]);
    assert.deepEqual(agents[0].step_times?.flat(), [0, 0, 0, 1, 2, 3]);
  }
});

test("a fleet of robots says who waits for whom, and one that does not fit says so", async () => {
  const agents = [0, 1].map((x) => ({ start: [x, 0], goal: [x + 2, 0], radius: 0.4 }));
  const level = { sidestep: 1, map: "....", agents };
  const result = await fleet(level);
  assert.ok(result.waits_for?.some(([agent, , other]) => agent === 0 && other === 1));
  assert.ok((await check(level, result)).valid);
  const tight = await solve({ sidestep: 1, map: "#SG", agents: [{ start: "S", goal: "G", radius: 0.8 }] });
  assert.equal(tight.verdict, "impossible");
  assert.match(tight.agents[0].reason ?? "", /start/);
});
