//! Finds the names that the library keeps to itself, which the build then reserves.
//!
//! A private member would hide a program's name in a derived class, and argument-dependent lookup would offer a helper
//! function as an overload. libstdc++ avoids both by its spelling; the lean headers stay readable, and get it here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use glassc_preprocessor::name::Name;
use glassc_preprocessor::outline::Scan;
use glassc_preprocessor::preprocess::Preprocessed;
use glassc_preprocessor::token::{Keyword as K, Punctuator as P};

use crate::Result;
use crate::head::Head;

const HELPERS: &str = "__glassc";

/// A name is changed wherever it stands, so it cannot be private in one place and public in another.
pub fn names(source: &Preprocessed) -> Result<BTreeSet<String>> {
    let mut survey =
        Survey { source, scan: Scan::new(&source.tokens, 0), private: BTreeMap::new(), public: BTreeMap::new() };
    survey.namespace(0..source.tokens.len() - 1, false);
    let place =
        |at: usize| source.sources.location(source.tokens.get(at).span).map_or(String::new(), |it| it.to_string());
    let clash = |(name, &at)| {
        Some(format!("{}: '{name}' is private, but public at {}", place(at), place(*survey.public.get(name)?)))
    };
    let clashes: Vec<_> = survey.private.iter().filter_map(clash).collect();
    if !clashes.is_empty() {
        clashes.iter().for_each(|clash| eprintln!("{clash}"));
        return Err("a private name needs a spelling of its own".into());
    }
    Ok(survey.private.into_keys().map(str::to_owned).collect())
}

struct Survey<'a> {
    source: &'a Preprocessed,
    scan: Scan<'a>,
    /// Each with a token that declares it.
    private: BTreeMap<&'a str, usize>,
    public: BTreeMap<&'a str, usize>,
}

impl<'a> Survey<'a> {
    fn namespace(&mut self, mut rest: Range<usize>, is_helper: bool) {
        while !rest.is_empty() {
            let head = Head::read(self.scan, &self.source.names, &mut rest);
            if head.key == Some(K::Namespace) {
                let is_helper = is_helper || head.names.iter().any(|&at| self.text(at) == HELPERS);
                self.namespace(head.body, is_helper);
                continue;
            }
            // A class is found by its own name in those that derive from it. Other helpers are found by nobody.
            if !is_helper || head.is_function || head.key.is_some() {
                head.names.iter().for_each(|&at| self.note(at, is_helper));
            }
            self.members(&head, is_helper, false);
        }
    }

    /// `is_hidden` says whether the class or enumeration is itself private.
    fn members(&mut self, class: &Head, is_helper: bool, is_hidden: bool) {
        let mut rest = class.body.clone();
        if class.key == Some(K::Enum) {
            return self.scan.top_level(rest).for_each(|at| self.note(at, false));
        }
        let own_name = class.names.first().map(|&at| self.text(at));
        let mut is_private = class.key == Some(K::Class) || (own_name.is_none() && is_hidden);
        while !rest.is_empty() {
            if let Some(access @ (K::Public | K::Protected | K::Private)) = self.scan.keyword(rest.start) {
                // What a standard class has protected is a part of the standard.
                is_private = access == K::Private || (access == K::Protected && is_helper);
                rest.start += 2;
                continue;
            }
            let head = Head::read(self.scan, &self.source.names, &mut rest);
            for &at in &head.names {
                if Some(self.text(at)) != own_name && !self.scan.is(at - 1, P::ColonColon) {
                    self.note(at, is_private);
                }
            }
            self.members(&head, is_helper, is_private);
        }
    }

    fn text(&self, at: usize) -> &'a str {
        self.source.names.text(self.scan.identifier(at).unwrap_or(Name::EMPTY))
    }

    fn note(&mut self, at: usize, is_private: bool) {
        match self.text(at) {
            name if name.is_empty() || name.starts_with('_') => {}
            name if is_private || name.ends_with('_') => _ = self.private.entry(name).or_insert(at),
            name => _ = self.public.insert(name, at),
        }
    }
}
