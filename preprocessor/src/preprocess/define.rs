//! `#define` and `#undef` [cpp.replace], [cpp.scope].

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::lexer;
use super::macros::{Body, Definition, Item, Macro, MacroId, Operand};
use super::piece::{Kind, Piece, named_operator};
use super::reader::{Cursor, Preprocessor};
use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::source::Span;
use crate::token::Punctuator;

type Parameters = IndexSet<Name, FxBuildHasher>;

impl Preprocessor<'_> {
    pub fn define(&mut self) -> Result<(), Diagnostic> {
        let (name, span) = self.macro_name()?;
        if name == Name::DEFINED || named_operator(name).is_some() {
            let message = format!("'{}' is an operator, and cannot be the name of a macro", self.names.text(name));
            return Err(Diagnostic::error(span, message));
        }
        if span.is_system() {
            self.macros.define(name, Macro { span, body: Body::Unread });
            return Ok(());
        }
        let definition = Rc::new(self.parse_definition()?);
        if let Some(previous) = self.macros.find(name) {
            let earlier = self.read_definition(previous);
            if earlier.parameters != definition.parameters || !self.same_items(&earlier.items, &definition.items) {
                let message = format!("macro '{}' is redefined", self.names.text(name));
                let warning = Diagnostic::warning("macro-redefined", span, message);
                self.report(warning.note(self.macros.all[previous].span, "the previous definition is here"));
            }
        }
        self.macros.define(name, Macro { span, body: Body::Read(definition) });
        Ok(())
    }

    pub fn undefine(&mut self) -> Result<(), Diagnostic> {
        let (name, _) = self.macro_name()?;
        self.macros.undefine(name);
        Ok(())
    }

    pub fn macro_name(&mut self) -> Result<(Name, Span), Diagnostic> {
        let piece = self.next_raw();
        match piece.kind {
            Kind::Identifier(name) => Ok((name, piece.span)),
            _ => Err(self.expected("the name of a macro", &piece)),
        }
    }

    /// A macro's definition, parsed now if it has not been.
    pub fn read_definition(&mut self, id: MacroId) -> Rc<Definition> {
        let Macro { span, ref body } = self.macros.all[id];
        if let Body::Read(definition) = body {
            return definition.clone();
        }
        let Some((file, name)) = self.sources.resolve(span) else { return Rc::default() };
        let base = span.start - name.start as u32;
        let after_name =
            Cursor { file, position: name.end, base, at_line_start: false, in_directive: true, ..self.cursor };
        let resume = std::mem::replace(&mut self.cursor, after_name);
        let definition = Rc::new(self.parse_definition().unwrap_or_else(|error| {
            self.report(error);
            Definition::default()
        }));
        self.cursor = resume;
        self.macros.all[id].body = Body::Read(definition.clone());
        definition
    }

    /// The text of a macro's definition, from its name on.
    pub fn definition_text(&self, id: MacroId) -> Option<Vec<u8>> {
        let (file, name) = self.sources.resolve(self.macros.all[id].span)?;
        let text = &self.sources.file(file).bytes;
        Some(lexer::unsplice(&text[name.start..lexer::line_end(text, name.end)]).into_owned())
    }

    fn parse_definition(&mut self) -> Result<Definition, Diagnostic> {
        let mut definition = Definition::default();
        let mut parameters = Parameters::default();
        let mut first = self.lex();
        if first.is(Punctuator::LeftParen) && !first.after_space {
            definition.is_variadic = self.parse_parameters(&mut parameters)?;
            definition.parameters = Some(parameters.len());
            first = self.lex();
        }
        first.after_space = false;
        definition.items = self.parse_items(first, &definition, &parameters, false)?;
        Ok(definition)
    }

    /// Returns whether the last parameter is variadic.
    fn parse_parameters(&mut self, parameters: &mut Parameters) -> Result<bool, Diagnostic> {
        loop {
            let mut piece = self.lex();
            let name = match piece.kind {
                Kind::Punctuator(Punctuator::RightParen) if parameters.is_empty() => return Ok(false),
                Kind::Punctuator(Punctuator::Ellipsis) => Name::VA_ARGS,
                Kind::Identifier(name) => name,
                _ => return Err(self.expected("the name of a parameter", &piece)),
            };
            if !parameters.insert(name) {
                return Err(Diagnostic::error(
                    piece.span,
                    format!("two parameters are named {}", self.describe(&piece)),
                ));
            }
            if !piece.is(Punctuator::Ellipsis) {
                piece = self.lex();
            }
            let is_variadic = piece.is(Punctuator::Ellipsis);
            if is_variadic {
                piece = self.lex();
            }
            match piece.kind {
                Kind::Punctuator(Punctuator::RightParen) => return Ok(is_variadic),
                Kind::Punctuator(Punctuator::Comma) if !is_variadic => {}
                _ => return Err(self.expected("')' after the macro's parameters", &piece)),
            }
        }
    }

    /// Parses a replacement list up to the end of the line, or that of a `__VA_OPT__` up to its `)`.
    fn parse_items(
        &mut self,
        mut piece: Piece,
        head: &Definition,
        parameters: &Parameters,
        in_optional: bool,
    ) -> Result<Vec<Item>, Diagnostic> {
        let mut items = Vec::new();
        let mut depth = 0isize;
        let mut paste = None;
        loop {
            depth += isize::from(piece.is(Punctuator::LeftParen)) - isize::from(piece.is(Punctuator::RightParen));
            if piece.kind == Kind::End && in_optional {
                return Err(self.expected("')' to close __VA_OPT__", &piece));
            }
            let is_last = piece.kind == Kind::End || in_optional && depth < 0;
            if let Some(span) = paste.filter(|_| is_last || items.is_empty()) {
                return Err(Diagnostic::error(span, "'##' cannot stand at either end of a macro"));
            } else if is_last {
                return Ok(items);
            } else if piece.is(Punctuator::HashHash) {
                paste = Some(piece.span);
            } else {
                let stringized = piece.is(Punctuator::Hash) && head.parameters.is_some();
                let subject = if stringized { self.lex() } else { piece };
                let operand = self.parse_operand(subject, head, parameters, in_optional)?;
                if stringized && matches!(operand, Operand::Piece(_)) {
                    return Err(self.expected("a parameter of the macro after '#'", &subject));
                }
                items.push(Item {
                    operand,
                    after_space: piece.after_space,
                    stringized,
                    pasted: paste.take().is_some(),
                });
            }
            piece = self.lex();
        }
    }

    fn parse_operand(
        &mut self,
        piece: Piece,
        head: &Definition,
        parameters: &Parameters,
        in_optional: bool,
    ) -> Result<Operand, Diagnostic> {
        let Kind::Identifier(name) = piece.kind else { return Ok(Operand::Piece(piece)) };
        if name != Name::VA_OPT || !head.is_variadic || in_optional {
            return Ok(parameters.get_index_of(&name).map_or(Operand::Piece(piece), Operand::Parameter));
        }
        let open = self.lex();
        if !open.is(Punctuator::LeftParen) {
            return Err(self.expected("'(' after __VA_OPT__", &open));
        }
        let first = self.lex();
        self.parse_items(first, head, parameters, true).map(Operand::Optional)
    }

    fn same_items(&self, left: &[Item], right: &[Item]) -> bool {
        let same = |(left, right): (&Item, &Item)| {
            let same_operand = match (&left.operand, &right.operand) {
                (Operand::Piece(left), Operand::Piece(right)) => self.text(left) == self.text(right),
                (Operand::Parameter(left), Operand::Parameter(right)) => left == right,
                (Operand::Optional(left), Operand::Optional(right)) => self.same_items(left, right),
                _ => false,
            };
            same_operand && (left.stringized, left.pasted) == (right.stringized, right.pasted)
        };
        left.len() == right.len() && left.iter().zip(right).all(same)
    }
}
