//! What attributes say about a declaration.

use crate::literal;
use crate::sema::prelude::*;
use crate::syntax::tree::Attribute;
use crate::token::Spelling;

const GREATEST_USEFUL_ALIGN: u64 = 16;
const MAX_ALIGN: i128 = 1 << 28;

#[derive(Default)]
pub(in crate::sema) struct Attributes {
    pub align: Option<u64>,
    pub is_packed: bool,
    pub has_no_unique_address: bool,
    pub priority: Option<u16>,
    pub mode: Option<u8>,
    pub asm_label: Option<Name>,
    pub abi_tags: Vec<Name>,
    pub visibility: Option<Visibility>,
    pub function: FunctionProperties,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn attributes(&mut self, lists: &[&[Attribute<'a>]]) -> Result<Attributes> {
        let mut all = Attributes::default();
        for attribute in lists.iter().copied().flatten() {
            match *attribute {
                Attribute::Aligned(operand) => all.align = all.align.max(self.requested_align(operand)?),
                Attribute::Packed => all.is_packed = true,
                Attribute::NoUniqueAddress => all.has_no_unique_address = true,
                Attribute::NoReturn => all.function |= FunctionProperties::NO_RETURN,
                Attribute::AlwaysInline => all.function |= FunctionProperties::ALWAYS_INLINE,
                Attribute::NoInline => all.function |= FunctionProperties::NO_INLINE,
                Attribute::Cold => all.function |= FunctionProperties::COLD,
                Attribute::Weak => all.function |= FunctionProperties::WEAK,
                Attribute::Used => all.function |= FunctionProperties::KEEP,
                Attribute::Constructor => all.function |= FunctionProperties::RUNS_AT_START | FunctionProperties::KEEP,
                Attribute::Destructor => all.function |= FunctionProperties::RUNS_AT_EXIT | FunctionProperties::KEEP,
                Attribute::Priority(operand) => all.priority = self.priority(operand)?,
                Attribute::Mode(size) => all.mode = Some(size),
                Attribute::AbiTag(tags) => all.abi_tags.extend(tags.iter().map(|&tag| self.string_as_name(&[tag]))),
                Attribute::Visibility(name) => {
                    all.visibility = Visibility::named(&self.string_text(name));
                    all.function.set(FunctionProperties::EXPORTED, all.visibility == Some(Visibility::Exported));
                    all.function.set(FunctionProperties::HIDDEN, all.visibility == Some(Visibility::Hidden));
                }
                Attribute::AsmLabel(label) => all.asm_label = Some(self.string_as_name(label)),
            }
        }
        Ok(all)
    }

    fn priority(&mut self, operand: tree::TemplateArgument<'a>) -> Result<Option<u16>> {
        let tree::TemplateArgument::Value(value) = operand else { return Ok(None) };
        match u16::try_from(self.integer_constant(value, "a priority")?) {
            Ok(priority) => Ok(Some(priority)),
            Err(_) => fail!(self, value.span, "a priority must be between 0 and {}", u16::MAX),
        }
    }

    pub(in crate::sema) fn set_priority(&mut self, entity: Addressed, priority: Option<u16>) {
        self.program.priorities.extend(priority.map(|priority| (entity, priority)));
    }

    fn requested_align(&mut self, operand: Option<tree::TemplateArgument<'a>>) -> Result<Option<u64>> {
        match operand {
            None => Ok(Some(GREATEST_USEFUL_ALIGN)),
            Some(tree::TemplateArgument::Type(written)) => {
                let ty = self.type_id(written)?;
                self.require_complete(ty, written.span)?;
                Ok(Some(self.program.align_of(ty)))
            }
            Some(tree::TemplateArgument::Value(value)) => match self.integer_constant(value, "an alignment")? {
                0 => Ok(None),
                align @ 1..=MAX_ALIGN if align.count_ones() == 1 => Ok(Some(align as u64)),
                align => fail!(self, value.span, "an alignment must be a power of two up to 2^28, not {align}"),
            },
            Some(tree::TemplateArgument::Expansion(inner)) => {
                let aligns = self.expand(Span::default(), |sema| sema.requested_align(Some(*inner)))?;
                Ok(aligns.into_iter().max().flatten())
            }
        }
    }

    pub(in crate::sema) fn string_text(&self, spellings: &[Spelling]) -> String {
        let parts: Vec<&[u8]> = spellings.iter().map(|&spelling| self.tokens.spelling(spelling)).collect();
        literal::parse_strings(&parts).map_or(String::new(), |text| String::from_utf8_lossy(&text.bytes).into_owned())
    }

    fn string_as_name(&mut self, spellings: &[Spelling]) -> Name {
        let text = self.string_text(spellings);
        self.intern(&text)
    }

    /// The integer type of the same signedness that `mode` asks for.
    pub(in crate::sema) fn with_mode(&self, ty: Type, size: Option<u8>) -> Type {
        let (Some(size), Some(kind)) = (size, self.program.integer_kind(ty)) else { return ty };
        self.integer_of_size(size.into(), kind.is_signed()).with(ty.qualifiers())
    }

    pub(in crate::sema) fn integer_of_size(&self, size: u64, is_signed: bool) -> Type {
        let (signed, unsigned) = match size {
            1 => (Type::SIGNED_CHAR, Type::UNSIGNED_CHAR),
            2 => (Type::SHORT, Type::UNSIGNED_SHORT),
            4 => (Type::INT, Type::UNSIGNED),
            8 => (Type::LONG, Type::UNSIGNED_LONG),
            _ => (Type::INT128, Type::UNSIGNED_INT128),
        };
        if is_signed { signed } else { unsigned }
    }

    pub(in crate::sema) fn set_typedef_align(&mut self, name: Name, ty: Type, align: Option<u64>) {
        let Some(align) = align else { return };
        let scope = self.target_scope();
        if let Some(declared) = self.scopes[scope].find_mut(FunctionName::Identifier(name), Entity::Alias(ty)) {
            declared.align_shift = Some(align.trailing_zeros() as u8);
            self.declarations.has_aligned_typedefs = true;
        }
    }

    /// The alignment, greater or less than the type's own, of what is declared through a typedef that has one.
    /// As in g++, it belongs to the name, and does not pass through a template argument.
    pub(in crate::sema) fn typedef_align(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        derivations: &[tree::Derivation<'a>],
    ) -> Option<u64> {
        let Some(tree::TypeSpecifier::Named(path)) = specifiers.ty else { return None };
        if !self.declarations.has_aligned_typedefs
            || !derivations.iter().all(|derivation| matches!(derivation, tree::Derivation::Array(_)))
        {
            return None;
        }
        let found = self.silently(|sema| sema.lookup_path(path, Filter::Any)).ok()?;
        found.members.first()?.align_shift.map(|shift| 1 << shift)
    }
}
