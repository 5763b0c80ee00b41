// The pages work without this script. With it, turns swap in and are animated.
import "./keys.js";
import "./share.js";
import "./download.js";
import "./clock.js";
import "./turns.js";
import "./bids.js";
import "./sheets.js";
import "./result.js";

if (document.documentElement.dataset.sound === "on") import("./sounds.js");
