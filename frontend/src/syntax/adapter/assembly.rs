//! GNU's inline assembly. Its lists are plain enough to be read without the grammar.

use super::Adapter;
use crate::syntax::terminal::{Goal, Parsed};
use crate::syntax::tree::{Assembly, AssemblyOperand, Declaration, DeclarationKind};
use crate::token::{Keyword, Punctuator, Spelling};

impl<'a> Adapter<'a, '_> {
    /// Reads from the keyword at `start` to the closing parenthesis.
    pub(super) fn assembly(&mut self, start: u32) -> Option<&'a Assembly<'a>> {
        let is_qualifier = |index| matches!(self.keyword(index), Some(Keyword::Volatile | Keyword::Inline));
        let open = (start + 1..).find(|&index| !is_qualifier(index))?;
        if self.is_keyword(open, Keyword::Goto) {
            self.fail(open, "'asm goto' is not supported");
            return None;
        }
        self.expect_in_assembly(self.is(open, Punctuator::LeftParen), "'('", open)?;
        let mut at = open + 1;
        let template = self.assembly_string(&mut at)?;
        let (mut operands, mut clobbers, mut colons) = ([Vec::new(), Vec::new()], Vec::new(), 0);
        while at < self.closer(open) {
            match (self.punctuator(at), colons) {
                (Some(Punctuator::Colon), _) => (at, colons) = (at + 1, colons + 1),
                (Some(Punctuator::ColonColon), _) => (at, colons) = (at + 1, colons + 2),
                (Some(Punctuator::Comma), 1..) => at += 1,
                (_, 1 | 2) => operands[colons - 1].push(self.assembly_operand(&mut at)?),
                (_, 3) => clobbers.push(self.assembly_string(&mut at)?),
                _ => self.expect_in_assembly(false, "')'", at)?,
            }
        }
        self.position = self.after(open);
        let arena = self.build.arena;
        let [outputs, inputs] = operands.map(|list| &*arena.alloc_slice_copy(&list));
        let clobbers = arena.alloc_slice_copy(&clobbers);
        Some(self.build.keep(Assembly { template, is_extended: colons > 0, outputs, inputs, clobbers }))
    }

    pub(super) fn assembly_declaration(&mut self, start: u32) -> Option<&'a Declaration<'a>> {
        let assembly = self.assembly(start)?;
        self.expect_in_assembly(!assembly.is_extended, "assembly without operands, outside a function,", start)?;
        self.expect_in_assembly(self.is(self.position, Punctuator::Semicolon), "';'", self.position)?;
        self.position += 1;
        Some(self.build.declaration(start, DeclarationKind::Assembly(assembly.template), self.position))
    }

    fn assembly_operand(&mut self, at: &mut u32) -> Option<AssemblyOperand<'a>> {
        let is_named = self.is(*at, Punctuator::LeftBracket);
        let name = self.identifier_at(*at + 1).filter(|_| is_named);
        *at = if is_named { self.after(*at) } else { *at };
        let constraint = self.assembly_string(at)?;
        self.expect_in_assembly(self.is(*at, Punctuator::LeftParen), "'('", *at)?;
        let value = self.run_inside(Goal::Expression, *at).and_then(Parsed::expression)?;
        *at = self.after(*at);
        Some(AssemblyOperand { name, constraint, value })
    }

    fn assembly_string(&mut self, at: &mut u32) -> Option<&'a [Spelling]> {
        let strings = self.strings(*at);
        self.expect_in_assembly(!strings.is_empty(), "a string literal", *at)?;
        *at += strings.len() as u32;
        Some(strings)
    }

    fn expect_in_assembly(&mut self, is_there: bool, what: &'static str, at: u32) -> Option<()> {
        if !is_there {
            self.fail_expecting(what, at);
        }
        is_there.then_some(())
    }
}
