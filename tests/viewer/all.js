// One process, so that the tests share one browser.
import "./controls.test.js";
import "./replay.test.js";
import "./svg.test.js";
