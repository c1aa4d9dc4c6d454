//! Finding macro invocations and their arguments [cpp.replace], [cpp.rescan].
//!
//! A replacement is pushed back in front of the input, with an `EndOfMacro` behind it, and so is read again.

use smallvec::SmallVec;

use super::macros::{Body, Definition, MacroId};
use super::piece::{Kind, Piece};
use super::reader::Preprocessor;
use crate::diagnostic::{Diagnostic, counted};
use crate::name::Name;
use crate::source::Span;
use crate::token::Punctuator;

/// How deep macro invocations may nest in each other's arguments, and parentheses in a condition.
const MAX_DEPTH: usize = 1024;

/// The arguments of one invocation, end to end.
#[derive(Default)]
pub(super) struct Arguments {
    pieces: Vec<Piece>,
    ends: SmallVec<[usize; 4]>,
    /// The variadic argument is not just empty, but has no comma before it either.
    pub omits_variadic: bool,
}

impl Arguments {
    pub fn get(&self, index: usize) -> &[Piece] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.pieces[start..self.ends[index]]
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// Of all of them, in pieces.
    pub fn length(&self) -> usize {
        self.pieces.len()
    }

    fn end_argument(&mut self) {
        self.ends.push(self.pieces.len());
    }
}

/// What a macro or an argument is replaced with.
#[derive(Clone)]
pub(super) struct Replacement {
    pub pieces: Vec<Piece>,
    /// A blank is left at the end, before something that came out empty.
    pub ends_in_space: bool,
}

impl Preprocessor<'_> {
    /// The next piece of the translation unit.
    #[inline]
    pub fn next(&mut self) -> Piece {
        loop {
            let piece = self.next_expanded();
            if piece.kind != Kind::End || !self.leave_file() {
                return piece;
            }
        }
    }

    /// The next piece of the current file, directive or argument that is not a macro's name.
    #[inline]
    pub fn next_expanded(&mut self) -> Piece {
        loop {
            let piece = self.next_raw();
            match piece.kind {
                Kind::Directive => self.directive(piece.span),
                Kind::Identifier(name) if !piece.painted => match self.macros.find(name) {
                    Some(id) if self.expand(piece, name, id) => {}
                    _ => return piece,
                },
                _ => return piece,
            }
        }
    }

    /// Replaces an invocation. Does nothing, and says so, if `(` does not follow a function-like macro.
    fn expand(&mut self, head: Piece, name: Name, id: MacroId) -> bool {
        let definition = match self.macros.all[id].body {
            Body::Builtin(builtin) => {
                self.expand_builtin(builtin, head);
                return true;
            }
            Body::Read(ref definition) => definition.clone(),
            Body::Unread => self.read_definition(id),
        };
        let (mut arguments, mut span) = (Arguments::default(), head.span);
        if definition.parameters.is_some() {
            if !self.take_open_parenthesis() {
                return false;
            }
            arguments.pieces.reserve(16);
            let closing = self.read_arguments(&definition, &mut arguments);
            match self.check_arguments(head, id, &definition, &mut arguments, closing) {
                Ok(closing) => span = span.to(closing),
                Err(error) => {
                    self.report(error);
                    return true;
                }
            }
        }
        // This comes first, since each nested invocation holds its own copy of the arguments.
        self.spend(arguments.pieces.len() + 1, span);
        let Replacement { mut pieces, mut ends_in_space } = self.substitute(&definition, &arguments, span);
        *pieces.first_mut().map_or(&mut ends_in_space, |first| &mut first.after_space) |= head.after_space;
        if !self.has_stopped {
            self.macros.bindings[name].is_active = true;
            self.pending.push(Piece { after_space: ends_in_space, ..Piece::new(Kind::EndOfMacro(name), span) });
            self.pending.extend(pieces.into_iter().rev());
        }
        true
    }

    pub fn take_open_parenthesis(&mut self) -> bool {
        let next = self.next_raw();
        let is_open = next.is(Punctuator::LeftParen);
        if !is_open {
            self.pending.push(next);
        }
        is_open
    }

    /// Reads up to the closing parenthesis, and returns its span.
    fn read_arguments(&mut self, definition: &Definition, arguments: &mut Arguments) -> Option<Span> {
        let mut depth = 0usize;
        loop {
            let piece = self.next_raw();
            let in_variadic = definition.is_variadic && Some(arguments.count() + 1) == definition.parameters;
            match piece.kind {
                Kind::Directive => self.directive(piece.span),
                Kind::End => {
                    self.pending.push(piece);
                    return None;
                }
                Kind::Punctuator(Punctuator::Comma) if depth == 0 && !in_variadic => arguments.end_argument(),
                Kind::Punctuator(Punctuator::RightParen) if depth == 0 => {
                    arguments.end_argument();
                    return Some(piece.span);
                }
                _ => {
                    depth += usize::from(piece.is(Punctuator::LeftParen));
                    depth -= usize::from(piece.is(Punctuator::RightParen));
                    arguments.pieces.push(piece);
                }
            }
        }
    }

    fn check_arguments(
        &self,
        head: Piece,
        id: MacroId,
        definition: &Definition,
        arguments: &mut Arguments,
        closing: Option<Span>,
    ) -> Result<Span, Diagnostic> {
        let Some(closing) = closing else {
            let message = format!("the arguments of macro {} are never closed with ')'", self.describe(&head));
            return Err(Diagnostic::error(head.span, message));
        };
        let wanted = definition.parameters.unwrap_or(0);
        let is_one_short = definition.is_variadic && arguments.count() + 1 == wanted;
        if is_one_short {
            arguments.end_argument();
        }
        arguments.omits_variadic = is_one_short || wanted == 1 && arguments.pieces.is_empty();
        let given =
            if wanted == 0 && arguments.count() == 1 && arguments.pieces.is_empty() { 0 } else { arguments.count() };
        if given == wanted {
            return Ok(closing);
        }
        let message =
            format!("macro {} takes {}, but is given {given}", self.describe(&head), counted(wanted, "argument"));
        Err(Diagnostic::error(head.span.to(closing), message)
            .note(self.macros.all[id].span, "the macro is defined here"))
    }

    /// Replaces the macros in an argument as if nothing came after it [cpp.subst].
    pub fn expand_argument(&mut self, argument: &[Piece], span: Span) -> Replacement {
        let (mut expanded, mut ends_in_space) = (Vec::with_capacity(argument.len()), false);
        self.nested(span, |this| {
            this.pending.push(Piece::new(Kind::End, span));
            this.pending.extend(argument.iter().rev());
            this.pending.last_mut().into_iter().for_each(|first| first.after_space = false);
            let pieces = std::iter::repeat_with(|| this.next_expanded());
            expanded.extend(
                pieces.inspect(|last| ends_in_space = last.after_space).take_while(|piece| piece.kind != Kind::End),
            );
        });
        Replacement { pieces: expanded, ends_in_space }
    }

    /// Runs a step of a recursion whose depth the input decides, unless that is too deep.
    pub fn nested<T>(&mut self, span: Span, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth == MAX_DEPTH {
            let message = format!("macro arguments or conditions are nested more than {MAX_DEPTH} deep");
            self.stop(Diagnostic::error(span, message));
        }
        if self.has_stopped {
            return None;
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        Some(result)
    }
}
