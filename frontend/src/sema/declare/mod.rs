//! Declarations: enters what they declare into the scopes and the program.

mod constexpr;
mod definition;
mod entry;
mod enumeration;
pub(super) mod function;
pub(super) mod modifiers;
mod modules;
mod namespace;
mod operator;
pub(super) mod pending;
mod predeclared;
mod redeclaration;
mod typedef;
mod unused;
mod variable;
mod variable_initializer;

use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude::*;
use crate::syntax::tree::{DeclarationKind, DeclaratorName, TypeSpecifier};
use crate::token::Spelling;

/// What analysis remembers about declarations, beyond the program.
#[derive(Default)]
pub(super) struct Records<'a> {
    pub pending_variables: FxHashMap<VariableId, pending::PendingVariable<'a>>,
    /// What `decltype` says of a structured binding, which is kept as a reference.
    pub binding_types: FxHashMap<VariableId, Type>,
    /// A structured binding of a bit-field is kept as a reference to the object that has this field.
    pub bound_bit_fields: FxHashMap<VariableId, FieldId>,
    pub field_defaults: FxHashMap<FieldId, tree::Initializer<'a>>,
    /// The fields and parameters whose defaults have been analysed.
    pub used_defaults: FxHashSet<Span>,
    /// The types of typedefs by their scope and name, and of functions by the scope of their parameters.
    pub written_types: FxHashMap<(ScopeId, Name), super::template::WrittenType<'a>>,
    pub has_aligned_typedefs: bool,
    /// What the names that each class has used, and that are not its members, stood for.
    pub names_used_in_classes: FxHashMap<(ClassId, Name), (Entity, Span)>,
    /// What each class has named in a using-declaration, and from which base.
    used_members: FxHashSet<(ClassId, ClassId, FunctionName)>,
    /// The flexible array for which the initialiser in hand may give elements.
    pub open_flexible_member: Option<FieldId>,
    /// The variables that have room for such elements.
    pub enlarged_variables: FxHashSet<VariableId>,
    /// A name with C linkage is one entity in every namespace [dcl.link].
    pub extern_c: FxHashMap<Name, Entity>,
    /// The enumerations whose closing brace has not been reached, with the types that their enumerators have till then.
    open_enums: FxHashMap<EnumId, Vec<Type>>,
    defined_enums: FxHashSet<EnumId>,
    counts: FxHashMap<(Owner, Counted), u32>,
    pub va_list: Option<Type>,
    modules: modules::Modules,
    /// The functions that stand for `<=>`, `__builtin_isnan` and its kin, by name and the type of their last operand.
    pub classifiers: FxHashMap<(Name, Type), FunctionId>,
}

/// The kinds of entity that are told apart by number within their owner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Counted {
    Type(Name),
    Static(Name),
    Closure(Option<Name>),
    ClosureInDefaultArgument(FunctionId, u32),
    Temporary(VariableId),
}

impl<'a> Sema<'a> {
    /// Analyses the declarations of a namespace, going on past errors.
    pub(super) fn declarations(&mut self, mut range: TokenRange) {
        while !range.is_empty() && !self.has_given_up() {
            self.end_modules_before(range.start);
            if !self.file_declarations(&mut range) {
                let _ = self.parse_declaration(&mut range, None).and_then(|declaration| self.declaration(declaration));
            }
        }
    }

    pub(super) fn declaration(&mut self, declaration: &'a tree::Declaration<'a>) -> Result<()> {
        if self.is_first_phase()
            && let ScopeKind::Class(class) = self.scopes[self.context.scope].kind
        {
            self.note_member(class, declaration);
        }
        let declaration = self.as_abbreviated_template(declaration).unwrap_or(declaration);
        match declaration.kind {
            DeclarationKind::Empty => Ok(()),
            DeclarationKind::Assembly(text) => self.assembly_declaration(text, declaration.span),
            DeclarationKind::Simple { ref specifiers, declarators: [] } => self.lone_specifiers(specifiers),
            DeclarationKind::Simple { ref specifiers, declarators }
                if specifiers.modifiers.contains(Modifiers::TYPEDEF) =>
            {
                let names = declarators.iter().filter_map(|written| written.declarator.identifier());
                self.noting_invariance(names, |sema| sema.simple_declaration(specifiers, declarators))
            }
            DeclarationKind::Simple { ref specifiers, declarators } => self.simple_declaration(specifiers, declarators),
            DeclarationKind::Function { ref specifiers, ref declarator, definition } => self
                .base_type(specifiers, declarator)
                .and_then(|base| self.function_declaration(specifiers, declarator, base, Some(definition), None))
                .inspect_err(|_| self.poison_declarator(declarator)),
            DeclarationKind::Alias { name, ty: written, .. } => self.noting_invariance([name], |sema| {
                sema.keep_written_typedef(name, &written.specifiers, written.derivations);
                let ty = sema.type_id(written).inspect_err(|_| sema.poison(name))?;
                let align = sema.written_align(written)?;
                sema.declare_alias(name, ty).map(|()| sema.set_typedef_align(name.name, ty, align))
            }),
            DeclarationKind::Using(declarators) => {
                declarators.iter().try_for_each(|declarator| self.using_declaration(declarator))
            }
            DeclarationKind::UsingEnum(path) => self.using_enum(path),
            DeclarationKind::Concept { name, .. } => {
                fail!(self, name.span, "a concept needs a 'template <...>' before it")
            }
            DeclarationKind::UsingNamespace(path) => self.using_directive(path),
            DeclarationKind::Namespace { names, attributes, body } => {
                self.namespace_definition(names, attributes, body)
            }
            DeclarationKind::NamespaceAlias { name, target } => {
                let namespace = self.resolve_namespace(target)?;
                self.declare_unique(name, Entity::Namespace(namespace))
            }
            DeclarationKind::Export { declaration: inner, tokens } => {
                self.export(tokens, declaration.span, |sema| sema.nested(inner.span, |sema| sema.declaration(inner)))
            }
            DeclarationKind::ExportBlock(body) => self.export(body, declaration.span, |sema| {
                sema.declarations(body);
                Ok(())
            }),
            DeclarationKind::LinkageBlock { is_c, body } => {
                self.with(|context| context.is_extern_c = is_c, |sema| sema.declarations(body));
                Ok(())
            }
            DeclarationKind::Linkage { is_c, declaration } => {
                if let DeclarationKind::Simple { specifiers, .. } | DeclarationKind::Function { specifiers, .. } =
                    declaration.kind
                    && specifiers.modifiers.contains(Modifiers::STATIC)
                    && !self.options.ms_extensions
                {
                    fail!(self, specifiers.span, "a linkage without braces means 'extern', so this cannot be 'static'");
                }
                let declaration = self.as_extern(declaration);
                let declare = |sema: &mut Self| sema.nested(declaration.span, |sema| sema.declaration(declaration));
                self.with(|context| context.is_extern_c = is_c, declare)
            }
            DeclarationKind::StaticAssert { condition, message } => self.static_assertion(condition, message),
            DeclarationKind::Access(access) => {
                let Owner::Class(class) = self.owner() else {
                    fail!(self, declaration.span, "an access specifier belongs in a class")
                };
                self.classes[class].access = access;
                Ok(())
            }
            DeclarationKind::Template { .. } => self.template_declaration(declaration),
            DeclarationKind::MemberOfTemplate { name, .. } => {
                fail!(self, name.span, "this definition needs a 'template <...>' before it")
            }
            DeclarationKind::ExplicitInstantiation { is_extern, declaration } => {
                let how = if is_extern { Instantiation::Extern } else { Instantiation::Explicit };
                self.without_access_checks(|sema| sema.explicit_instantiation(declaration, how))
            }
        }
    }

    /// `extern "C" int x;` is a declaration as if it said `extern` again [dcl.link].
    fn as_extern(&self, declaration: &'a tree::Declaration<'a>) -> &'a tree::Declaration<'a> {
        let DeclarationKind::Simple { mut specifiers, declarators: declarators @ [_, ..] } = declaration.kind else {
            return declaration;
        };
        specifiers
            .modifiers
            .set(Modifiers::EXTERN, !specifiers.modifiers.intersects(Modifiers::TYPEDEF | Modifiers::STATIC));
        self.arena
            .alloc(tree::Declaration { kind: DeclarationKind::Simple { specifiers, declarators }, ..*declaration })
    }

    fn lone_specifiers(&mut self, specifiers: &tree::Specifiers<'a>) -> Result<()> {
        let is_named = matches!(
            specifiers.ty,
            Some(TypeSpecifier::Class(tree::ClassSpecifier { name: Some(_), .. }) | TypeSpecifier::Enum(_))
        );
        let is_decorated = !specifiers.qualifiers.is_empty()
            || !(specifiers.modifiers - Modifiers::TYPEDEF - Modifiers::FRIEND).is_empty();
        if is_named && is_decorated && !self.options.ms_extensions {
            let message = "this declares only a type, so there is nothing to be 'const', 'static' or the like";
            // The type is declared all the same.
            let _ = self.tolerate(|_| Diagnostic::error(specifiers.span, message));
        }
        match specifiers.ty {
            _ if specifiers.modifiers.contains(Modifiers::FRIEND) => self.friend_class(specifiers),
            Some(TypeSpecifier::Class(class)) => {
                let ty = self.class_specifier(class, true)?;
                let is_anonymous = class.name.is_none() && !specifiers.modifiers.contains(Modifiers::TYPEDEF);
                if is_anonymous { self.declare_anonymous_class(ty, specifiers) } else { Ok(()) }
            }
            Some(TypeSpecifier::Enum(_)) => self.specified_type(specifiers).map(drop),
            _ => {
                self.specified_type(specifiers)?;
                self.tolerate(|_| Diagnostic::error(specifiers.span, "this declaration declares nothing"))
            }
        }
    }

    fn simple_declaration(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarators: &'a [tree::InitDeclarator<'a>],
    ) -> Result<()> {
        let base = self.base_type(specifiers, &declarators[0].declarator);
        let is_binding = |each: &&tree::InitDeclarator| matches!(each.declarator.name, DeclaratorName::Bindings(_));
        if let Some(binding) = declarators.iter().find(is_binding).filter(|_| declarators.len() > 1) {
            fail!(self, binding.declarator.span, "a structured binding needs a declaration of its own");
        }
        let mut outcome = Ok(());
        for declarator in declarators {
            if base.and_then(|base| self.init_declarator(specifiers, declarator, base)).is_err() {
                self.poison_declarator(&declarator.declarator);
                outcome = Err(Failed);
            }
        }
        match specifiers.ty {
            Some(TypeSpecifier::Auto) if declarators.len() > 1 => {
                outcome.and_then(|()| self.check_single_deduction(declarators))
            }
            _ => outcome,
        }
    }

    /// The specifiers' type, if they name one.
    pub(super) fn base_type(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
    ) -> Result<Option<Type>> {
        if specifiers.ty.is_none() {
            return Ok(None);
        }
        let checks_access = self.context.checks_access && !self.may_be_privileged(declarator);
        self.with(|context| context.checks_access = checks_access, |sema| sema.specified_type(specifiers)).map(Some)
    }

    fn init_declarator(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        written: &'a tree::InitDeclarator<'a>,
        base: Option<Type>,
    ) -> Result<()> {
        let (declarator, modifiers) = (&written.declarator, specifiers.modifiers);
        let is_function = match (declarator.derivations.last(), base) {
            (Some(derivation), _) => matches!(derivation, tree::Derivation::Function(_)),
            (None, base) => base.is_some_and(|base| self.program.types.is_function(base)),
        };
        if is_function && !modifiers.contains(Modifiers::TYPEDEF) {
            return self.function_declaration(specifiers, declarator, base, None, written.initializer);
        }
        let Some(base) = base else { fail!(self, declarator.span, "this declaration needs a type") };
        if modifiers.contains(Modifiers::TYPEDEF) {
            if written.initializer.is_some() {
                fail!(self, declarator.span, "a typedef cannot have an initialiser");
            }
            return self.typedef(specifiers, declarator, base);
        }
        if modifiers.intersects(Modifiers::VIRTUAL | Modifiers::EXPLICIT | Modifiers::FRIEND) {
            fail!(self, specifiers.span, "only a function can be 'virtual', 'explicit' or a 'friend'");
        }
        if let (Some(width), true) = (written.bit_width, modifiers.contains(Modifiers::STATIC)) {
            fail!(self, width.span, "a static member cannot be a bit-field");
        }
        match (self.scopes[self.context.scope].kind, declarator.name) {
            (ScopeKind::Class(class), _) if !modifiers.contains(Modifiers::STATIC) => {
                self.declare_field(class, specifiers, written, base)
            }
            (_, DeclaratorName::Bindings(_))
                if modifiers.intersects(Modifiers::CONSTEXPR | Modifiers::EXTERN | Modifiers::INLINE) =>
            {
                fail!(self, specifiers.span, "a structured binding cannot be 'constexpr', 'extern' or 'inline'")
            }
            (_, DeclaratorName::Bindings(names)) => {
                let init = self.init_of(written.initializer)?;
                self.structured_binding(specifiers, declarator, names, base, init)
            }
            _ => self.variable_declaration(specifiers, written, base),
        }
    }

    fn static_assertion(&mut self, condition: &'a tree::Expr<'a>, message: &[Spelling]) -> Result<()> {
        // What a program asserts of its sizes holds for the ABI that it runs on.
        // In a template, only an instance can fail (CWG 2518).
        if self.program.abi == Abi::Itanium
            && !self.constant_condition(condition, "the condition of 'static_assert'")?
            && !self.is_first_phase()
        {
            let text = if message.is_empty() { self.show(condition.span) } else { self.string_text(message) };
            self.report(Diagnostic::error(condition.span, format!("static assertion failed: {text}")));
        }
        Ok(())
    }

    /// How many of its kind the present owner has declared before this one.
    pub(super) fn count(&mut self, counted: Counted) -> u32 {
        let owner = self.owner();
        let is_named_type = matches!(counted, Counted::Type(name) if name != Name::EMPTY);
        if (is_named_type && !matches!(owner, Owner::Function(_))) || self.is_first_phase() {
            return 0;
        }
        let count = self.declarations.counts.entry((owner, counted)).or_default();
        std::mem::replace(count, *count + 1)
    }
}
