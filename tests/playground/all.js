// One process, so that the tests share one browser.
import "./edits.test.js";
import "./drawing.test.js";
import "./slips.test.js";
import "./forms.test.js";
import "./newcomer.test.js";
import "./text.test.js";
import "./solving.test.js";
import "./files.test.js";
import "./keeping.test.js";
import "./storage.test.js";
import "./firefox.test.js";
