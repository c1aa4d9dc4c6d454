//! The lean headers, preprocessed under one standard.

use std::collections::BTreeSet;

use glassc_preprocessor::library::{PORTABLE, Step};
use glassc_preprocessor::preprocess::{self, Input, Options, Preprocessed};
use glassc_preprocessor::source::Span;

use crate::{Result, private};

/// The headers' own macros, which end with the build.
const MACRO_PREFIX: &str = "GLASSC_";

pub struct Edition {
    pub source: Preprocessed,
    /// For each header, what its directives leave for a unit to do, with the offset of each.
    pub directives: Vec<Vec<(u32, Step)>>,
    /// The names that a program may use for itself, so that the library must do without them.
    pub reserved: BTreeSet<String>,
    /// The header that each file is.
    headers: Vec<Option<usize>>,
}

impl Edition {
    pub fn read(headers: &[String], standard: u32) -> Result<Edition> {
        let options = Options {
            system_directories: vec!["include".into()],
            toolchain: "none".into(),
            // Whatever else they include is read when a unit is compiled.
            embedded: |_| Some(b""),
            forced_includes: vec!["build/constants.h".to_owned()],
            standard,
            lists_directives: true,
            ..Options::default()
        };
        // The reserved names come first. Any other part is read where a public header includes it, but some of the
        // portable ones serve only the compiler's own headers.
        let public = headers.iter().map(String::as_str).filter(|name| !name.starts_with("glassc/"));
        let portable = headers.iter().map(String::as_str).filter(|name| standard >= 2023 && name.starts_with(PORTABLE));
        let in_order = ["glassc/standards.h"].into_iter().chain(public).chain(portable);
        let bytes = in_order.flat_map(|name| format!("#include <{name}>\n").into_bytes()).collect();
        let source = preprocess::run(&options, Input { path: "all".into(), bytes, is_preprocessed: false });
        if let Some(diagnostic) = source.diagnostics.first() {
            let place = source.sources.location(diagnostic.span).map(|place| place.to_string());
            return Err(format!("{}: {}", place.unwrap_or_default(), diagnostic.message).into());
        }
        let number = |path: &str| headers.iter().position(|name| Some(name.as_str()) == path.strip_prefix("include/"));
        let mut edition = Edition {
            headers: source.sources.files().map(|(_, file)| number(&file.name)).collect(),
            directives: vec![Vec::new(); headers.len()],
            reserved: private::names(&source)?,
            source,
        };
        for span in edition.source.directives.clone() {
            edition.add_directive(span, headers);
        }
        Ok(edition)
    }

    /// The header in which a span lies, and its offsets there.
    pub fn locate(&self, span: Span) -> Option<(usize, Span)> {
        let (file, range) = self.source.sources.resolve(span)?;
        Some((self.headers[file.as_u32() as usize]?, Span { start: range.start as u32, end: range.end as u32 }))
    }

    fn add_directive(&mut self, span: Span, headers: &[String]) {
        let Some((header, Span { start, .. })) = self.locate(span) else { return };
        let text = self.source.sources.text(Span { end: u32::MAX, ..span });
        let length =
            text.match_indices('\n').find(|&(end, _)| !text[..end].ends_with('\\')).map_or(text.len(), |it| it.0);
        let words: Vec<_> = text[1..length].split([' ', '\n', '\\', '(']).filter(|word| !word.is_empty()).collect();
        let step = match words[..] {
            ["pragma", "glassc", "reserve", ref names @ ..] => {
                return self.reserved.extend(names.iter().map(|&name| name.to_owned()));
            }
            ["define" | "undef", name, ..] if name.starts_with(MACRO_PREFIX) || self.reserved.contains(name) => return,
            ["include", name, ..]
                if let Some(other) = headers.iter().position(|it| it == name.trim_matches(['<', '>'])) =>
            {
                let first = start + text.find(name).unwrap_or(0) as u32;
                Step::Include(other as u32, [first, first + name.len() as u32])
            }
            ["define" | "undef" | "include" | "include_next" | "pragma", ..] => Step::Directive(start),
            _ => return,
        };
        // A header without `#pragma once` is read more than once.
        if !self.directives[header].contains(&(start, step)) {
            self.directives[header].push((start, step));
        }
    }
}
