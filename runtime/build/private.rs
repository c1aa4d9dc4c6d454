//! Finds the names that the library keeps to itself, which the build then reserves.
//!
//! A private member would hide a program's name in a derived class, and argument-dependent lookup would offer a helper
//! function as an overload. libstdc++ avoids both by its spelling; the lean headers stay readable, and get it here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use glassc_preprocessor::name::Name;
use glassc_preprocessor::outline::Scan;
use glassc_preprocessor::preprocess::Preprocessed;
use glassc_preprocessor::token::{Keyword as K, Punctuator as P, TokenKind};

use crate::Result;

const HELPERS: &str = "__glassc";

/// A name is changed wherever it stands, so it cannot be private in one place and public in another.
pub fn names(source: &Preprocessed) -> Result<BTreeSet<String>> {
    let mut survey =
        Survey { source, scan: Scan::new(&source.tokens, 0), private: BTreeMap::new(), public: BTreeMap::new() };
    survey.declarations(0..source.tokens.len() - 1, Region::Namespace { is_helper: false });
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

#[derive(Clone, Copy)]
enum Region {
    Namespace {
        is_helper: bool,
    },
    /// `is_private` says how its members start out.
    Class {
        name: Option<Name>,
        is_helper: bool,
        is_private: bool,
    },
}

struct Survey<'a> {
    source: &'a Preprocessed,
    scan: Scan<'a>,
    /// Each with a token that declares it.
    private: BTreeMap<&'a str, usize>,
    public: BTreeMap<&'a str, usize>,
}

impl Survey<'_> {
    fn declarations(&mut self, range: Range<usize>, mut region: Region) {
        let mut at = range.start;
        while at < range.end {
            at = match (self.scan.keyword(at), &mut region) {
                (Some(key @ (K::Public | K::Protected | K::Private)), Region::Class { is_helper, is_private, .. }) => {
                    // What a standard class has protected is a part of the standard.
                    *is_private = key == K::Private || (key == K::Protected && *is_helper);
                    at + 2
                }
                _ => self.declaration(at..range.end, region),
            };
        }
    }

    /// Notes the names of the declaration that starts the range, and returns the token after it.
    fn declaration(&mut self, Range { start, end }: Range<usize>, region: Region) -> usize {
        let scan = self.scan;
        let (Region::Namespace { is_helper } | Region::Class { is_helper, .. }) = region;
        let (mut at, mut key, mut name) = (start, None, None);
        let (mut is_function, mut is_in_initializer, mut declares) = (false, false, true);
        while at < end {
            let next = scan.step(at).unwrap_or(at + 1);
            match scan.kind(at) {
                TokenKind::Punctuator(P::Semicolon) => return next,
                TokenKind::Punctuator(P::Comma) if key.is_none() => is_in_initializer = false,
                _ if is_in_initializer => {}
                TokenKind::Keyword(K::Friend) => declares = false,
                TokenKind::Keyword(K::Operator) => is_function = true,
                TokenKind::Keyword(it @ (K::Namespace | K::Class | K::Struct | K::Union | K::Enum)) => {
                    key = key.or(Some(it))
                }
                TokenKind::Punctuator(P::Assign) if scan.keyword(at - 1) != Some(K::Operator) => {
                    is_in_initializer = true
                }
                TokenKind::Punctuator(P::Colon) if is_function => {
                    return scan.body_after_initializers(at).map_or(end, |body| scan.after(body));
                }
                TokenKind::Punctuator(P::LeftBrace) => {
                    let (body, is_block) = (at + 1..next - 1, matches!(scan.kind(at - 1), TokenKind::String(_)));
                    let names_helpers =
                        |at| scan.identifier(at).is_some_and(|it| self.source.names.text(it) == HELPERS);
                    match key.take() {
                        _ if is_function => return next,
                        key if key == Some(K::Namespace) || is_block => {
                            let is_helper = is_helper || (start..at).any(names_helpers);
                            self.declarations(body, Region::Namespace { is_helper });
                            return next;
                        }
                        Some(K::Enum) => scan.top_level(body).for_each(|at| self.note(at, false)),
                        Some(key) => {
                            let is_private = key == K::Class
                                || (name.is_none() && matches!(region, Region::Class { is_private: true, .. }));
                            self.declarations(body, Region::Class { name, is_helper, is_private })
                        }
                        None => {}
                    }
                }
                TokenKind::Identifier(word) if !is_function && name.is_none_or(|_| key.is_none()) => {
                    let follower = scan.punctuator(next);
                    let is_declared = key.is_some()
                        || matches!(
                            follower,
                            Some(P::LeftParen | P::Assign | P::Semicolon | P::Comma | P::LeftBracket | P::LeftBrace)
                        );
                    // A trait such as `__decay(T)` is a type, and a name follows it.
                    let is_trait =
                        self.source.names.text(word).starts_with("__") && scan.identifier(scan.after(next)).is_some();
                    is_function = follower == Some(P::LeftParen) && !is_trait;
                    name = key.and(Some(word));
                    match region {
                        _ if !declares
                            || !is_declared
                            || scan.is(at.max(1) - 1, P::ColonColon) && region.is_class() => {}
                        Region::Class { name, .. } if name == Some(word) => {}
                        Region::Class { is_private, .. } => self.note(at, is_private),
                        Region::Namespace { is_helper: false }
                            if scan.is(at.max(1) - 1, P::ColonColon) && scan.keyword(start) != Some(K::Using) => {}
                        Region::Namespace { is_helper: false } => self.note(at, false),
                        // A class is found by its own name in those that derive from it.
                        Region::Namespace { is_helper: true } if is_function || key.is_some() => self.note(at, true),
                        Region::Namespace { is_helper: true } => {}
                    }
                }
                _ => {}
            }
            at = next;
        }
        end
    }

    fn note(&mut self, at: usize, is_private: bool) {
        match self.scan.identifier(at).map(|name| self.source.names.text(name)) {
            Some(name) if name.starts_with('_') => {}
            Some(name) if is_private || name.ends_with('_') => _ = self.private.entry(name).or_insert(at),
            Some(name) => _ = self.public.insert(name, at),
            None => {}
        }
    }
}

impl Region {
    fn is_class(self) -> bool {
        matches!(self, Region::Class { .. })
    }
}
