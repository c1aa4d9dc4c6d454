//! Plays the steps of a run as the page does, and demands at each that the picture holds together.

use std::collections::{HashMap, HashSet};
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
        let mut picture = Picture::default();
        self.steps[..=index.expect("there is such a step")].iter().for_each(|step| picture.apply(step));
        picture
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
    fn apply(&mut self, step: &Value) {
        ids(step.get("drop")).for_each(|id| assert!(self.cells.remove(&id).is_some(), "{id} is dropped twice: {step}"));
        for patch in step["set"].as_array().into_iter().flatten().filter_map(Value::as_object) {
            let cell = self.cells.entry(patch["id"].as_u64().expect("a patch has an id")).or_default();
            cell.extend(patch.clone());
            cell.retain(|_, value| !value.is_null());
        }
        let (mut reached, mut waiting) = (HashSet::new(), REGIONS.to_vec());
        while let Some(id) = waiting.pop() {
            assert!(reached.insert(id), "{id} is a part of two cells after {step}");
            waiting.extend(ids(self.cell(id).keys.get("parts")));
        }
        assert_eq!(reached.len(), self.cells.len(), "a cell is part of nothing after {step}");
        for cell in self.cells() {
            let named = ids(cell.keys.get("contents")).chain(cell.number("to")).chain(cell.number("owner"));
            named.for_each(|id| assert!(reached.contains(&id), "{:?} names a missing cell after {step}", cell.keys));
        }
        ids(step.get("about")).for_each(|id| assert!(reached.contains(&id), "{step} is about a missing cell"));
    }

    #[track_caller]
    fn cell(&self, id: u64) -> Cell<'_> {
        Cell { picture: self, keys: self.cells.get(&id).unwrap_or_else(|| panic!("there is no cell {id}")) }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.cells.values().map(|keys| Cell { picture: self, keys })
    }

    /// The variables of the innermost call, the latest first.
    pub fn locals(&self) -> impl Iterator<Item = Cell<'_>> {
        let frame = self.cell(STACK).parts().rfind(|frame| frame.number("line").is_some());
        frame.into_iter().flat_map(|frame| frame.parts().rev())
    }

    /// `car.engine.hp`. It goes through arrows, and into the parts of a container.
    #[track_caller]
    pub fn find(&self, path: &str) -> Cell<'_> {
        let mut names = path.split('.');
        let first = names.next().unwrap_or_default();
        let mut variables = self.cell(STACK).parts().rev().chain([self.cell(REGIONS[2])]).flat_map(Cell::parts);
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
