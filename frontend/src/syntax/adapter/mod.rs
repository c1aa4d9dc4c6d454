//! The state of one parse, which feeds terminals to the grammar and is changed by its actions.
//!
//! Most terminals are made from the tokens as they come (`fetch`). Markers and ranges are *planned*: put on a stack
//! with the position at which they are due. Parts of one terminal, such as the arguments in a name, are parsed by a
//! nested run of the grammar over the same state.

mod ambiguity;
mod assembly;
mod attribute;
mod constraint;
mod cursor;
mod declarator;
mod error;
mod extent;
mod fetch;
mod habit;
mod name;
mod operand;
mod shadow;
mod specifier;
mod unit;

use std::cell::{RefCell, RefMut};

use lalrpop_util::ParseError;
use name::PeekedNames;
use shadow::Shadows;
use smallvec::SmallVec;

use super::build::Builder;
use super::grammar::UnitParser;
use super::oracle::Oracle;
use super::terminal::{Goal, Marker, Parsed, Terminal};
use super::tree::{Attribute, Expr, Path, TemplateParameter, TokenRange};
use super::{Memo, Parser};
use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::token::Stretch;

/// The limit on nested template arguments and on nested statements without braces.
const MAX_NESTING: u32 = 256;

pub struct Adapter<'a, 'o> {
    build: Builder<'a>,
    /// The tokens from `stretch_start`, among which nearly every parse stays.
    stretch: Stretch<'a>,
    stretch_start: u32,
    memo: &'a Memo,
    oracle: &'o mut dyn Oracle<'a>,
    /// The class whose body this is.
    class: Option<Name>,
    is_in_block: bool,

    unit_start: u32,
    /// The next token to fetch.
    position: u32,
    /// Tokens from here on read as `End`.
    end: u32,
    /// The number of open brackets and nested runs.
    depth: u32,
    nested_runs: u32,
    /// The `depth` of each `<` that awaits its `>`.
    angles: SmallVec<[u32; 4]>,
    /// The nearest is last.
    planned: SmallVec<[Planned<'a>; 6]>,
    stop: Option<Stop<'a>>,

    shadows: Shadows,
    peeked: PeekedNames<'a>,
    /// Those that no node has taken yet, each with the position of the token after it.
    attributes: Vec<(u32, Attribute<'a>)>,
    /// The `template <...>` heads so far, with where each begins and ends.
    heads: SmallVec<[(TokenRange, &'a [TemplateParameter<'a>]); 2]>,
    /// The qualified name being declared, in whose scope later names are looked up.
    within: Option<&'a Path<'a>>,
    /// Where the last segment of the latest qualified name begins.
    last_segment: u32,
    /// The object whose member is named next, and its tokens.
    object: Option<(&'a Expr<'a>, TokenRange)>,
    /// Whether `override` and `final` are now specifiers.
    is_after_parameters: bool,
    /// Each `...` that was read as an operand and is not yet part of a fold.
    loose_ellipses: Vec<u32>,
    /// Just after the `}` of the last class or enumeration.
    definition_end: Option<u32>,
}

/// A terminal that is due at `tokens.start` and stands for those tokens.
struct Planned<'a> {
    terminal: Terminal<'a>,
    tokens: TokenRange,
}

/// Why a parse was cut short.
enum Stop<'a> {
    Error(Box<Diagnostic>),
    /// The unit would be whole with its `;` or `:` before this token.
    MissingTerminator(u32),
    /// The declared name, which ends here, is a member of a class template.
    MemberOfTemplate(&'a Path<'a>, u32),
}

/// The grammar's own error type. The reason is in the adapter.
#[derive(Debug)]
pub struct Stopped;

/// The adapter, as the grammar's actions and its stream of terminals share it.
pub struct Shared<'a, 'o, 'r>(RefCell<&'r mut Adapter<'a, 'o>>);

impl<'a, 'o, 'r> Shared<'a, 'o, 'r> {
    pub fn get(&self) -> RefMut<'_, &'r mut Adapter<'a, 'o>> {
        self.0.borrow_mut()
    }
}

impl<'a> Iterator for &Shared<'a, '_, '_> {
    type Item = Result<(u32, Terminal<'a>, u32), Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut adapter = self.get();
        let next = adapter.fetch();
        if adapter.stop.is_some() { Some(Err(Stopped)) } else { next.map(Ok) }
    }
}

impl<'a, 'o> Adapter<'a, 'o> {
    pub fn new(parser: Parser<'a>, range: TokenRange, class: Option<Name>, oracle: &'o mut dyn Oracle<'a>) -> Self {
        Adapter {
            build: Builder { tokens: parser.tokens, arena: parser.arena },
            stretch: parser.tokens.stretch(range.start as usize),
            stretch_start: range.start,
            memo: parser.memo,
            oracle,
            class,
            is_in_block: false,
            unit_start: range.start,
            position: range.start,
            end: range.end,
            depth: 0,
            nested_runs: 0,
            angles: SmallVec::new(),
            planned: SmallVec::new(),
            stop: None,
            shadows: Shadows::default(),
            peeked: PeekedNames::default(),
            attributes: Vec::new(),
            heads: SmallVec::new(),
            within: None,
            last_segment: 0,
            object: None,
            is_after_parameters: false,
            loose_ellipses: Vec::new(),
            definition_end: None,
        }
    }

    /// Runs the grammar from `position`. Where it gives nothing, `stop` says why.
    fn run(&mut self, goal: Goal) -> Option<Parsed<'a>> {
        let (build, start) = (self.build, self.position);
        self.plan(Terminal::Goal(goal), start, start);
        let shared = Shared(RefCell::new(&mut *self));
        match UnitParser::new().parse(&build, &shared, &shared) {
            Ok(parsed) if self.stop.is_none() => return Some(parsed),
            Ok(_) | Err(ParseError::User { .. }) => {}
            Err(ParseError::UnrecognizedToken { token: (at, ..), expected }) => self.reject(goal, start, at, &expected),
            Err(ParseError::UnrecognizedEof { expected, .. }) => self.reject(goal, start, self.position, &expected),
            Err(ParseError::ExtraToken { token: (at, ..) } | ParseError::InvalidToken { location: at }) => {
                self.reject(goal, start, at, &[]);
            }
        }
        None
    }

    /// Parses tokens ahead, up to `end` at most, and also tells where that parse ended.
    fn run_nested(&mut self, goal: Goal, start: u32, end: u32) -> Option<(Parsed<'a>, u32)> {
        if self.nested_runs == MAX_NESTING {
            self.fail(start, format!("template arguments and types are nested more than {MAX_NESTING} deep"));
        }
        if self.stop.is_some() {
            return None;
        }
        let saved = (self.position, self.end, self.depth, self.nested_runs);
        (self.position, self.end, self.depth, self.nested_runs) = (start, end, self.depth + 1, self.nested_runs + 1);
        if goal == Goal::Argument {
            self.ask_argument();
        }
        let parsed = self.run(goal).map(|parsed| (parsed, self.position));
        (self.position, self.end, self.depth, self.nested_runs) = saved;
        parsed
    }

    /// Parses all that is between the bracket at `open` and its partner.
    fn run_inside(&mut self, goal: Goal, open: u32) -> Option<Parsed<'a>> {
        self.run_nested(goal, open + 1, self.closer(open)).map(|(parsed, _)| parsed)
    }

    /// Terminals are planned from the last to the first.
    fn plan(&mut self, terminal: Terminal<'a>, start: u32, end: u32) {
        self.planned.push(Planned { terminal, tokens: TokenRange { start, end } });
    }

    fn plan_marker(&mut self, marker: Marker, position: u32) {
        self.plan(Terminal::Marker(marker), position, position);
    }

    fn plan_range(&mut self, start: u32, end: u32) {
        self.plan(Terminal::Range(TokenRange { start, end }), start, end);
    }

    /// Defers what is inside the bracket that is the look-ahead.
    pub fn defer_brackets(&mut self) {
        self.plan_range(self.position, self.closer(self.position - 1));
    }

    /// Defers the initialiser clause after the `=` that is the look-ahead.
    pub fn defer_clause(&mut self) {
        let end = self.clause_end(self.position);
        if end == self.position {
            self.fail_expecting("an expression", end);
        }
        self.plan_range(self.position, end);
    }

    pub fn open_angle(&mut self) {
        self.angles.push(self.depth);
    }

    /// Whether a `>` here would close a list.
    fn is_in_angles(&self) -> bool {
        self.angles.last() == Some(&self.depth)
    }

    pub fn finish(&mut self) {
        self.end = self.position;
    }
}
