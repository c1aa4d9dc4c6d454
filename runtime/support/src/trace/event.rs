//! An event, and its form in JSON.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::Table;
use crate::json::{Json, Value};
use crate::record::frames;
use crate::site::Site;
use crate::types::Type;

#[derive(Clone)]
pub struct Event {
    pub kind: &'static str,
    /// Empty for one that only marks an end, which indentation already shows to a reader.
    pub text: String,
    pub site: Option<&'static Site>,
    pub depth: usize,
    pub is_library: bool,
    pub subject: Option<Subject>,
    /// With the slot that a vptr now points at.
    pub table: Option<(&'static Table, usize)>,
    pub notes: Vec<(&'static Site, String)>,
    /// What the picture should keep in sight.
    pub about: Vec<(usize, Option<&'static Type>)>,
    /// How many bytes the program has written, if its standard output is a file.
    pub output: Option<usize>,
}

/// A complete object, and the part of it that is concerned.
#[derive(Clone)]
pub struct Subject {
    pub name: Rc<str>,
    pub class: &'static Type,
    pub part: &'static Type,
    pub offset: usize,
}

impl Event {
    /// At the user's line that this thread is at.
    pub fn new(kind: &'static str, text: String) -> Self {
        let (notes, about) = Default::default();
        Self {
            kind,
            text,
            site: frames::here(),
            depth: 0,
            is_library: false,
            subject: None,
            table: None,
            notes,
            about,
            output: None,
        }
    }

    /// One line. `output` is its last key, for the driver's sake.
    pub fn write(&self, json: &mut Json, more: impl FnOnce(&mut Json)) {
        json.open('{');
        json.pair("event", Value::Text(self.kind));
        json.pair("depth", Value::Number(self.depth));
        write_place(json, self.site, &self.text);
        if self.is_library {
            json.pair("library", Value::Flag(true));
        }
        if let Some(Subject { name, class, part, offset }) = &self.subject {
            json.pair("object", Value::Text(name));
            json.pair("class", Value::Text(class.name()));
            json.pair("part", Value::Text(part.name()));
            json.pair("offset", Value::Number(*offset));
        }
        if let Some((table, index)) = self.table {
            json.pair("vtable", Value::Text(table.symbol));
            json.pair("index", Value::Number(index));
        }
        if !self.notes.is_empty() {
            json.key("notes");
            json.open('[');
            for (site, text) in &self.notes {
                json.open('{');
                write_place(json, Some(site), text);
                json.close('}');
            }
            json.close(']');
        }
        more(json);
        self.output.into_iter().for_each(|output| json.pair("output", Value::Number(output)));
        json.text.push_str("}\n");
    }
}

fn write_place(json: &mut Json, site: Option<&Site>, text: &str) {
    json.pair("line", Value::Number(site.map_or(0, |site| site.line as usize)));
    json.pair("file", Value::Text(site.map_or("", Site::file)));
    json.pair("text", Value::Text(text));
}
