// All the browser tests run in this one process, because starting Chromium takes longer than most of them.
import { test } from "node:test";
import "./replay_cases.js";
import "./report_cases.js";
import { cleanUp } from "./support.js";
import "./table_best_cases.js";
import "./table_cases.js";
import "./table_layout_cases.js";
import "./table_save_cases.js";
import "./table_touch_cases.js";

test("the browser closes", cleanUp);
