//! Plays the steps of a run as the page does, and demands at each that the picture holds together.

use std::collections::HashMap;
use std::fs::File;
use std::process::Command;

use serde_json::{Map, Value};

use crate::support::{Finish, Sandbox};

const STACK: u64 = 1;
const REGIONS: [u64; 4] = [STACK, 2, 3, 4];

pub struct Recording {
    pub steps: Vec<Value>,
    pub output: Vec<u8>,
    pub status: i32,
}

impl Recording {
    /// Builds a.cpp with these flags, and runs it with its two outputs in one file.
    pub fn of(sandbox: &Sandbox, flags: &str, source: &str) -> Self {
        sandbox.write("a.cpp", source);
        sandbox.glassc(&format!("-w --trace {flags} a.cpp -o program")).succeeds();
        Self::run(sandbox, sandbox.command("./program"), Errors::InOutput)
    }

    pub fn run(sandbox: &Sandbox, mut program: Command, errors: Errors) -> Self {
        let output = File::create(sandbox.path("output")).unwrap();
        if errors == Errors::InOutput {
            program.stderr(output.try_clone().unwrap());
        }
        let status = program.env("GLASSC_TRACE_STEPS", "steps").stdout(output).outcome().status;
        let steps = String::from_utf8(sandbox.read("steps")).expect("the steps are UTF-8");
        let steps = steps.lines().map(|step| serde_json::from_str(step).expect("a step is JSON")).collect();
        Self { steps, output: sandbox.read("output"), status }
    }

    /// `look` also gets what the program has printed since the step before.
    pub fn play(&self, mut look: impl FnMut(&Value, &Picture, &str)) {
        let (mut picture, mut shown) = (Picture::default(), 0);
        for step in &self.steps {
            picture.apply(step);
            let written = step["output"].as_u64().expect("each step counts the output") as usize;
            look(step, &picture, &String::from_utf8_lossy(&self.output[shown..written]));
            shown = written;
        }
    }

    /// At the first step of this kind on this line.
    #[track_caller]
    pub fn at(&self, event: &str, line: u64) -> Picture {
        let index = self.steps.iter().position(|step| step["event"] == event && step["line"] == line);
        Picture::after(&self.steps[..=index.expect("there is such a step")])
    }

    pub fn last_picture(&self) -> Picture {
        Picture::after(&self.steps)
    }

    /// Of each step of this kind.
    pub fn texts(&self, event: &str) -> Vec<&str> {
        self.steps.iter().filter(|step| step["event"] == event).filter_map(|step| step["text"].as_str()).collect()
    }

    pub fn last(&self) -> &Value {
        self.steps.last().expect("there are steps")
    }
}

/// What becomes of the standard error.
#[derive(PartialEq)]
pub enum Errors {
    InOutput,
    Dropped,
}

#[derive(Default)]
pub struct Picture {
    cells: HashMap<u64, Map<String, Value>>,
    mentions: HashMap<u64, Mentions>,
}

/// How many cells name one.
#[derive(Clone, Copy, Default)]
struct Mentions {
    as_part: i32,
    otherwise: i32,
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    picture: &'a Picture,
    keys: &'a Map<String, Value>,
}

fn ids(list: Option<&Value>) -> impl DoubleEndedIterator<Item = u64> {
    list.and_then(Value::as_array).into_iter().flatten().map(|id| id.as_u64().expect("an id is a number"))
}

impl Picture {
    fn after(steps: &[Value]) -> Self {
        let mut picture = Self::default();
        steps.iter().for_each(|step| picture.apply(step));
        picture
    }

    fn apply(&mut self, step: &Value) {
        let mut touched: Vec<_> = ids(step.get("drop")).collect();
        for id in ids(step.get("drop")) {
            let cell = self.cells.remove(&id).unwrap_or_else(|| panic!("{id} is dropped twice: {step}"));
            cell.iter().for_each(|(key, value)| self.count(key, value, -1, &mut touched));
        }
        for patch in step["set"].as_array().into_iter().flatten().filter_map(Value::as_object) {
            let id = patch["id"].as_u64().expect("a patch has an id");
            touched.push(id);
            for (key, value) in patch {
                let cell = self.cells.entry(id).or_default();
                let old = if value.is_null() { cell.remove(key) } else { cell.insert(key.clone(), value.clone()) };
                self.count(key, &old.unwrap_or_default(), -1, &mut touched);
                self.count(key, value, 1, &mut touched);
            }
        }
        for id in touched {
            let Mentions { as_part, otherwise } = self.mentions.get(&id).copied().unwrap_or_default();
            let is_there = self.cells.contains_key(&id);
            let is_part = is_there && !REGIONS.contains(&id);
            assert!(as_part == i32::from(is_part), "{id} is a part of {as_part} cells after {step}");
            assert!(is_there || otherwise == 0, "the missing cell {id} is named after {step}");
        }
        ids(step.get("about")).for_each(|id| assert!(self.cells.contains_key(&id), "{step} is about a missing cell"));
    }

    /// Counts the cells that a key names.
    fn count(&mut self, key: &str, value: &Value, change: i32, touched: &mut Vec<u64>) {
        if matches!(key, "parts" | "contents" | "to" | "owner") {
            for id in ids(Some(value)).chain(value.as_u64()) {
                let mentions = self.mentions.entry(id).or_default();
                *(if key == "parts" { &mut mentions.as_part } else { &mut mentions.otherwise }) += change;
                touched.push(id);
            }
        }
    }

    #[track_caller]
    fn cell(&self, id: u64) -> Cell<'_> {
        Cell { picture: self, keys: self.cells.get(&id).unwrap_or_else(|| panic!("there is no cell {id}")) }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.cells.values().map(|keys| Cell { picture: self, keys })
    }

    /// The innermost call.
    pub fn frame(&self) -> Option<Cell<'_>> {
        self.cell(STACK).parts().rfind(|frame| frame.number("line").is_some())
    }

    /// `car.engine.hp`. It goes through arrows, and into the parts of a container.
    #[track_caller]
    pub fn find(&self, path: &str) -> Cell<'_> {
        let mut names = path.split('.');
        let first = names.next().unwrap_or_default();
        let holders = self.frame().into_iter().chain(self.cell(STACK).parts().rev()).chain([self.cell(REGIONS[2])]);
        let mut variables = holders.flat_map(Cell::parts);
        let variable = variables.find(|variable| variable.text("name") == first);
        let found = variable
            .and_then(|variable| names.try_fold(variable, |outer, name| outer.to().unwrap_or(outer).part(name)));
        found.unwrap_or_else(|| panic!("the picture has no {path}"))
    }

    #[track_caller]
    pub fn object(&self, address: u64, ty: &str) -> Cell<'_> {
        let found = self.cells().find(|cell| cell.number("address") == Some(address) && cell.text("type") == ty);
        found.unwrap_or_else(|| panic!("the picture has no {ty} at {address}"))
    }
}

impl<'a> Cell<'a> {
    pub fn text(self, key: &str) -> &'a str {
        self.keys.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn number(self, key: &str) -> Option<u64> {
        self.keys.get(key).and_then(Value::as_u64)
    }

    pub fn dangles(self) -> bool {
        self.keys.contains_key("dangling")
    }

    pub fn to(self) -> Option<Self> {
        self.number("to").map(|id| self.picture.cell(id))
    }

    pub fn parts(self) -> impl DoubleEndedIterator<Item = Self> {
        ids(self.keys.get("parts")).map(|id| self.picture.cell(id))
    }

    pub fn part(self, name: &str) -> Option<Self> {
        self.parts().find(|part| part.text("name") == name)
    }

    /// In the form that witness.h prints.
    pub fn summary(self) -> String {
        let list =
            |key| ids(self.keys.get(key)).map(|id| self.picture.cell(id).summary()).collect::<Vec<_>>().join(" ");
        match (self.text("kind"), self.to()) {
            (_, Some(target)) => format!("{}@{}", self.text("value"), target.number("address").unwrap_or(0)),
            ("container", _) => format!("{{{}}}", list("contents")),
            ("array" | "object", _) if self.text("value") != "empty" => format!("{{{}}}", list("parts")),
            _ => self.text("value").to_owned(),
        }
    }
}
