// One process, so that the tests share one browser.
import "./agents.test.js";
import "./controls.test.js";
import "./dungeons.test.js";
import "./play.test.js";
import "./replay.test.js";
import "./robots.test.js";
import "./signs.test.js";
import "./svg.test.js";
import "./worlds.test.js";
