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
    pub is_ms_struct: bool,
    pub mode: Option<u8>,
    pub asm_label: Option<Name>,
    pub abi_tags: Vec<Name>,
    pub marks: Marks,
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
                Attribute::NoSanitize => all.function |= FunctionProperties::UNCHECKED,
                Attribute::Cold => all.function |= FunctionProperties::COLD,
                Attribute::Weak => all.function |= FunctionProperties::WEAK,
                Attribute::Used => all.function |= FunctionProperties::KEEP,
                Attribute::Constructor => all.function |= FunctionProperties::RUNS_AT_START | FunctionProperties::KEEP,
                Attribute::Destructor => all.function |= FunctionProperties::RUNS_AT_EXIT | FunctionProperties::KEEP,
                Attribute::Priority(operand) => all.marks.priority = self.priority(operand)?,
                Attribute::Mode(size) => all.mode = Some(size),
                Attribute::AbiTag(tags) => all.abi_tags.extend(tags.iter().map(|&tag| self.string_as_name(&[tag]))),
                Attribute::Visibility(name) => all.marks.visibility = Visibility::named(&self.string_text(name)),
                Attribute::Section(name) => all.marks.section = Some(self.string_as_name(name)),
                Attribute::Alias(kind, target) => {
                    let named = Alias { kind, target: self.string_as_name(target) };
                    all.marks.alias = Some(all.marks.alias.map_or(named, |earlier| earlier.completed_by(named)));
                }
                Attribute::Cleanup(function) => all.marks.cleanup = Some(self.cleanup_function(function)?),
                Attribute::Optimize(options, span) => self.obey_optimize(options, span)?,
                Attribute::GnuInline => all.function |= FunctionProperties::GNU_INLINE,
                Attribute::ReturnsTwice => all.function |= FunctionProperties::RETURNS_TWICE,
                Attribute::MayAlias
                | Attribute::FloatMode(_)
                | Attribute::VectorSize(_)
                | Attribute::Constrained(_)
                | Attribute::ExplicitIf(_) => {}
                Attribute::MsStruct => all.is_ms_struct = true,
                Attribute::Unknown(name, span) => {
                    self.warn("attributes", span, format!("the attribute '{}' is ignored", self.show(name)))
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

    fn cleanup_function(&mut self, written: &'a tree::Expr<'a>) -> Result<FunctionId> {
        if let ExprKind::Function(function) = self.expression(written)?.kind
            && let Signature { parameters, result, .. } = self.program.signature(function)
            && let [only] = parameters[..]
            && self.program.types.pointee(only).is_some()
            && self.class_of(*result).is_none()
        {
            return Ok(function);
        }
        fail!(self, written.span, "'cleanup' needs a function that takes one pointer, and returns no class")
    }

    fn obey_optimize(&mut self, options: &[Spelling], span: Span) -> Result<()> {
        for &list in options {
            let list = self.string_text(&[list]);
            if let Err(problem) = self.program.sources.requests.optimize(&list) {
                fail!(self, span, "{problem}");
            }
        }
        Ok(())
    }

    pub(in crate::sema) fn mark(&mut self, entity: Addressed, marks: Marks) {
        if marks != Marks::default() {
            self.program.marked.entry(entity).or_default().merge(marks);
        }
    }

    /// What an explicit instantiation or specialization says overrules what its template does.
    pub(in crate::sema) fn mark_instance(&mut self, entity: Addressed, own: Marks) {
        let inherited = self.program.marked.remove(&entity).unwrap_or_default();
        self.mark(entity, own);
        self.mark(entity, inherited);
    }

    /// Adds what a later declaration says. A visibility pragma around the first, at `first`, holds for them all.
    pub(in crate::sema) fn mark_again(&mut self, entity: Addressed, (owner, first): (Owner, Span), marks: Marks) {
        let is_governed = matches!(owner, Owner::Namespace(_)) && first.is_users();
        let by_pragma = is_governed.then(|| self.program.sources.visibility_pragma(first)).flatten();
        self.mark(entity, Marks { visibility: marks.visibility.or(by_pragma.and_then(Visibility::named)), ..marks });
    }

    pub(in crate::sema) fn set_visibility(&mut self, class: ClassId, visibility: Option<Visibility>) {
        self.program.visibilities.extend(visibility.map(|visibility| (class, visibility)));
        self.program.has_hidden_classes |= visibility > Some(Visibility::Exported);
    }

    /// Refuses the attributes that a variable of this storage cannot have, or not with glassc.
    pub(in crate::sema) fn check_marks(&mut self, attributes: &Attributes, storage: Storage, span: Span) -> Result<()> {
        let (marks, is_weak) = (attributes.marks, attributes.function.contains(FunctionProperties::WEAK));
        let problem = match (storage, marks.alias.map(|alias| alias.kind)) {
            (Storage::Automatic, alias) if marks.section.is_some() || alias.is_some() => {
                "a local variable has no symbol, so it cannot have 'section' or 'alias'"
            }
            (Storage::Thread, _) if marks.section.is_some() => "'section' on a thread variable is not supported",
            (_, Some(AliasKind::Resolver)) => "only a function can have 'ifunc'",
            (_, Some(AliasKind::Definition)) if is_weak => "a weak 'alias' of a variable is not supported",
            _ => return Ok(()),
        };
        fail!(self, span, "{problem}")
    }

    fn requested_align(&mut self, operand: Option<tree::TemplateArgument<'a>>) -> Result<Option<u64>> {
        match operand {
            None => Ok(Some(GREATEST_USEFUL_ALIGN)),
            Some(tree::TemplateArgument::Type(written)) => {
                let ty = self.type_id(written)?;
                self.require_complete(ty, written.span)?;
                Ok((!self.is_open(ty)).then(|| self.program.align_of(ty)))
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

    /// A typedef is not a type of its own, so its `may_alias` exempts the type that it names, which is only safer.
    pub(in crate::sema) fn note_aliasing(&mut self, ty: Type, attributes: &[Attribute<'a>]) {
        if attributes.iter().any(|attribute| matches!(attribute, Attribute::MayAlias)) {
            self.program.aliasing_types.insert(self.program.types.innermost_element(ty).unqualified());
        }
    }

    /// What `vector_size` or a floating `mode` makes of the type that a declaration starts with.
    pub(in crate::sema) fn with_shape(&mut self, base: Type, attributes: &[Attribute<'a>]) -> Result<Type> {
        attributes.iter().try_fold(base, |ty, attribute| match *attribute {
            Attribute::FloatMode(real) => Ok(real.with(ty.qualifiers())),
            Attribute::VectorSize(size) => self.vector_of_size(ty, size),
            _ => Ok(ty),
        })
    }

    /// The type that one declarator derives from.
    pub(in crate::sema) fn declared_base(
        &mut self,
        base: Type,
        declarator: &tree::Declarator<'a>,
        mode: Option<u8>,
    ) -> Result<Type> {
        self.with_shape(self.with_mode(base, mode), declarator.attributes)
    }

    /// The integer type of the same signedness that `mode` asks for.
    pub(in crate::sema) fn with_mode(&self, ty: Type, size: Option<u8>) -> Type {
        let (Some(size), Some(kind)) = (size, self.program.integer_kind(ty)) else { return ty };
        self.integer_of_size(size.into(), kind.is_signed()).with(ty.qualifiers())
    }

    pub(in crate::sema) fn with_written_mode(&self, ty: Type, lists: &[&[Attribute<'a>]]) -> Type {
        let mode = |attribute: &Attribute| if let Attribute::Mode(size) = *attribute { Some(size) } else { None };
        self.with_mode(ty, lists.iter().copied().flatten().find_map(mode))
    }

    /// The alignment that a type without a name asks for, itself or through a typedef.
    pub(in crate::sema) fn written_align(&mut self, written: &tree::TypeId<'a>) -> Result<Option<u64>> {
        let own = self.attributes(&[written.specifiers.attributes])?.align;
        Ok(own.or(self.typedef_align(&written.specifiers, written.derivations)))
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
