//! Finds the declarations of system headers that a program cannot reach, so that they need not even be parsed.
//!
//! Lookup finds a declaration only by its name. So a name is *reached* if the user's code spells it, or a declaration
//! that is itself reached, and the declarations of every other name are dead. This works on tokens alone and errs
//! towards keeping: whatever `outline` does not recognise is reached.

mod outline;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::outline::{Outline, Outliner};
use crate::name::{Name, Names};
use crate::token::{Token, TokenKind, Tokens};

/// The names that the language itself looks up.
const IMPLIED: &[Name] = &[
    Name::BAD_EXCEPTION,
    Name::BEGIN,
    Name::END,
    Name::GET,
    Name::INITIALIZER_LIST,
    Name::TUPLE_ELEMENT,
    Name::TUPLE_SIZE,
    Name::TYPE_INFO,
];

/// By default everything is reached.
#[derive(Default)]
pub struct Reach {
    /// The token after each dead declaration, by its first token.
    dead: FxHashMap<u32, u32>,
    names: Option<EntitySet<Name>>,
}

impl Reach {
    /// The identifiers within the `wanted` names are reached too.
    pub fn of(tokens: &Tokens, names: &Names, wanted: &[String]) -> Reach {
        let Outline { roots, declarations } = Outliner::new(tokens).run();
        let mut declaring = SecondaryMap::<Name, SmallVec<[u32; 4]>>::new();
        for (index, declaration) in (0..).zip(&declarations) {
            declaration.names.iter().for_each(|&name| declaring[name].push(index));
        }
        let mut marks = Marks { names, reached: EntitySet::new(), unvisited: Vec::new() };
        let words = wanted.iter().flat_map(|name| name.split(|each: char| !each.is_alphanumeric() && each != '_'));
        words.filter_map(|word| names.find(word)).chain(IMPLIED.iter().copied()).for_each(|name| marks.reach(name));
        roots.into_iter().for_each(|range| marks.reach_all(&tokens.as_slice()[range]));
        let mut is_live = vec![false; declarations.len()];
        while let Some(name) = marks.unvisited.pop() {
            for &index in &declaring[name] {
                if !std::mem::replace(&mut is_live[index as usize], true) {
                    marks.reach_all(&tokens.as_slice()[declarations[index as usize].tokens.clone()]);
                }
            }
        }
        let dead = declarations.iter().zip(is_live).filter(|&(_, is_live)| !is_live);
        Reach {
            dead: dead.map(|(each, _)| (each.tokens.start as u32, each.tokens.end as u32)).collect(),
            names: Some(marks.reached),
        }
    }

    /// If a dead declaration starts at this token, the token after it.
    pub fn skip(&self, start: u32) -> Option<u32> {
        self.dead.get(&start).copied()
    }

    pub fn includes(&self, name: Name) -> bool {
        self.names.as_ref().is_none_or(|names| names.contains(name))
    }
}

struct Marks<'a> {
    names: &'a Names,
    reached: EntitySet<Name>,
    unvisited: Vec<Name>,
}

impl Marks<'_> {
    fn reach_all(&mut self, tokens: &[Token]) {
        for token in tokens {
            if let TokenKind::Identifier(name) = token.kind
                && !self.reached.contains(name)
            {
                self.reach(name);
            }
        }
    }

    fn reach(&mut self, name: Name) {
        self.reached.insert(name);
        self.unvisited.push(name);
        if let Some(function) = self.names.text(name).strip_prefix("__builtin_").and_then(|text| self.names.find(text))
        {
            self.reach(function);
        }
    }
}

#[cfg(test)]
mod tests;
