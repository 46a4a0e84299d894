//! Drives the step-through page in headless Chromium, which is `$CHROMIUM` or `chromium` on the PATH.
//!
//! `cargo test --workspace --test commands -- --ignored browser`

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{command, finish};

const SPEC: &str = r#"
title = "</title><script>throw 1</script>"
domain = "graph"
[problem]
directed = true
start = "S"
goal = "G"
edges = [["S", "</script>"], ["S", "北京"], ["</script>", "C"], ["</script>", "D"],
         ["</script>", "北京"], ["北京", "<img src=x>"], ["D", "G"], ["D", "F  F"], ["F  F", "G"]]
[[search]]
algorithm = "dfs"
[[search]]
algorithm = "bfs"
"#;

/// One tab, spoken to in the `DevTools` protocol over a pipe.
struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    calls: u64,
    session: Value,
    /// Exceptions, and all that was written to the console.
    complaints: Vec<Value>,
}

impl Browser {
    fn start(profile: &Path) -> Self {
        let program = std::env::var("CHROMIUM").unwrap_or_else(|_| "chromium".to_owned());
        // Chromium takes the pipe as descriptors 3 and 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 >/dev/null"#, &program])
            .args(["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic"])
            .args(["--no-first-run", "--disable-background-networking", "--disable-sync"])
            .args(["--disable-component-update", &format!("--user-data-dir={}", profile.display())])
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser =
            Self { process, answers, calls: 0, session: Value::Null, complaints: Vec::new() };
        let tab = browser.call("Target.createTarget", &json!({ "url": "about:blank" }));
        let attached = browser.call(
            "Target.attachToTarget",
            &json!({ "targetId": tab["targetId"], "flatten": true }),
        );
        browser.session = attached["sessionId"].clone();
        for method in ["Page.enable", "Runtime.enable", "Log.enable"] {
            browser.call(method, &json!({}));
        }
        browser
    }

    fn send(&mut self, method: &str, params: &Value) {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            call["sessionId"] = self.session.clone();
        }
        self.process.stdin.as_ref().unwrap().write_all(format!("{call}\0").as_bytes()).unwrap();
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium is not installed, or has ended");
            let message: Value = serde_json::from_slice(&bytes).unwrap();
            assert!(message["error"].is_null(), "{message}");
            if is_wanted(&message) {
                return message;
            }
            let method = message["method"].as_str().unwrap_or_default();
            if ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"]
                .contains(&method)
            {
                self.complaints.push(message);
            }
        }
    }

    fn call(&mut self, method: &str, params: &Value) -> Value {
        self.send(method, params);
        let id = self.calls;
        self.wait_for(|message| message["id"] == id)["result"].take()
    }

    fn open(&mut self, url: &str) {
        for url in ["about:blank", url] {
            self.send("Page.navigate", &json!({ "url": url }));
            self.wait_for(|message| message["method"] == "Page.loadEventFired");
        }
    }

    fn evaluate(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", &params);
        assert!(answer["exceptionDetails"].is_null(), "{answer}");
        answer["result"]["value"].take()
    }

    fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", &json!({ "type": kind, "key": key }));
        }
    }

    fn resize(&mut self, width: usize, height: usize) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", &size);
        self.evaluate("new Promise(done => requestAnimationFrame(() => done()))");
    }

    /// The texts of those of the elements that can be seen.
    fn texts(&mut self, selector: &str) -> Value {
        self.evaluate(&format!(
            "[...document.querySelectorAll('{selector}')].filter(it => !it.closest('.absent')).map(it => it.textContent)"
        ))
    }

    #[track_caller]
    fn shows(&mut self, trace: &Value, step: usize) {
        assert_eq!(self.texts("[data-name=OPEN] .label"), trace["open"][step], "step {step}");
        assert_eq!(self.texts("[data-name=CLOSED] .label"), trace["closed"][step], "step {step}");
        let badges = self.texts(".pane:not([hidden]) text[font-weight=bold]");
        let pictures = self.texts(".pane:not([hidden]) h2").as_array().unwrap().len();
        assert_eq!(badges.as_array().unwrap().len(), pictures * step, "each visit is numbered");
        if let Some(visit) = step.checked_sub(1) {
            let start = format!("Visit {}", trace["visited"][visit].as_str().unwrap());
            assert!(self.texts("#sentence")[0].as_str().unwrap().starts_with(&start));
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes the pipe, at which Chromium ends.
        self.process.wait().ok();
    }
}

#[test]
#[cfg_attr(not(feature = "browser-test"), ignore = "needs Chromium")]
fn the_page_steps_as_the_trace_does() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("spec.toml"), SPEC).unwrap();
    let statewalk = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
        let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    statewalk("draw spec.toml -o run.html");
    let traces = statewalk("trace spec.toml --format json");
    let traces: Vec<Value> =
        traces.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let last = |trace: &Value| trace["visited"].as_array().unwrap().len();
    let (dfs, bfs) = (&traces[0], &traces[1]);
    let url = format!("file://{}", folder.path().join("run.html").display());

    let mut browser = Browser::start(&folder.path().join("profile"));
    browser.resize(1280, 800);
    browser.open(&url);
    assert_eq!(browser.evaluate("document.title"), "</title><script>throw 1</script>");
    for step in 0..=last(dfs) {
        browser.shows(dfs, step);
        browser.press("ArrowRight");
    }
    for step in (0..last(dfs)).rev() {
        browser.evaluate("byId('back').click()");
        browser.shows(dfs, step);
    }

    let set = |id: &str, value: usize, event: &str| {
        format!("byId('{id}').value = {value}; byId('{id}').dispatchEvent(new Event('{event}'))")
    };
    browser.evaluate(&set("search", 1, "change"));
    browser.evaluate(&set("slider", 4, "input"));
    browser.press("ArrowLeft");
    browser.shows(bfs, 3);
    let link = browser.evaluate("byId('link').href");
    assert_eq!(link, format!("{url}#search=2&step=3"));

    let phone = json!({ "width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true });
    browser.call("Emulation.setDeviceMetricsOverride", &phone);
    browser.open(link.as_str().unwrap());
    browser.shows(bfs, 3);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 360);

    browser.resize(1280, 800);
    browser.evaluate(&set("speed", 50, "change"));
    browser.press(" ");
    browser.evaluate(
        "new Promise(done => setInterval(() => byId('play').textContent === 'Play' && done(), 20))",
    );
    browser.shows(bfs, last(bfs));
    let spaced = "[...document.querySelectorAll('text')].find(it => it.textContent === 'F  F')";
    assert_eq!(browser.evaluate(&format!("{spaced}.getNumberOfChars()")), 4);
    assert!(browser.evaluate("byId('lists').innerText").as_str().unwrap().contains("F  F"));
    assert_eq!(browser.complaints, Vec::<Value>::new());
}

/// Draws an example from `problems/` into `folder`, and gives the page's address.
fn page_of(example: &str, folder: &Path) -> String {
    let file = folder.join(example.replace(['/', ' '], "-")).with_extension("html");
    let run = finish(command(&format!("draw problems/{example} -o")).arg(&file), "");
    assert_eq!(run.code, 0, "{run:?}");
    format!("file://{}", file.display())
}

#[test]
#[cfg_attr(not(feature = "browser-test"), ignore = "needs Chromium")]
fn every_step_fits_a_projector_and_a_phone() {
    let folder = tempfile::tempdir().unwrap();
    let mut browser = Browser::start(&folder.path().join("profile"));
    for (example, has_search_tree) in [
        ("romania/every-algorithm.toml", true),
        ("river/five-pairs.toml --search 1", true),
        ("tiles/eight-puzzle.toml", true),
        ("games/deep-cutoff.toml", false),
        ("and-or/trip.toml", false),
    ] {
        browser.open(&page_of(example, folder.path()));
        browser.evaluate(include_str!("page_fits.js"));
        // The last number is the least size of small print. Names are a third larger.
        for (width, height, text) in
            [(1024, 768, 12), (1920, 1080, 14), (390, 844, 10), (844, 390, 10)]
        {
            browser.resize(width, height);
            let found = browser.evaluate(&format!("pageFaults({text})"));
            assert_eq!(found["faults"], json!([]), "{example} at {width}×{height}");
            assert_eq!(found["children"] != 0, has_search_tree, "{example}");
        }
    }
    assert_eq!(browser.complaints, Vec::<Value>::new());
}

#[test]
#[cfg_attr(not(feature = "browser-test"), ignore = "needs Chromium")]
fn the_page_takes_keys_after_a_click_and_messages_in_a_frame() {
    let folder = tempfile::tempdir().unwrap();
    let mut browser = Browser::start(&folder.path().join("profile"));
    let url = page_of("romania/astar.toml", folder.path());
    browser.open(&url);
    browser.evaluate("byId('forward').focus(); byId('forward').click()");
    browser.press(" ");
    assert_eq!(browser.texts("#play"), json!(["Pause"]));

    let page = std::fs::read_to_string(url.trim_start_matches("file://")).unwrap();
    browser.open("about:blank");
    let messages = browser.evaluate(&format!(
        "new Promise(done => {{
            const frame = Object.assign(document.createElement('iframe'), {{ sandbox: 'allow-scripts', srcdoc: {} }});
            const messages = [];
            onmessage = ({{ data }}) => messages.push(data) < 2 ? frame.contentWindow.postMessage({{ step: 4 }}, '*') : done(messages);
            document.body.append(frame);
        }})",
        json!(page)
    ));
    // A* visits Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti and Bucharest.
    let expected = json!([
        { "step": 0, "steps": 6, "asked": false },
        { "step": 4, "steps": 6, "asked": true },
    ]);
    assert_eq!(messages, expected);
    assert_eq!(browser.complaints, Vec::<Value>::new());
}
