//! Initialises a variable: at compile time if that can be done, else at run time [basic.start.static].

use std::sync::Arc;

use super::Counted;
use crate::constant;
use crate::sema::prelude::*;

/// A larger variable is filled in when the program starts, not stored in the object file.
const MAX_STORED_SIZE: u64 = 4 << 20;

impl<'a> Sema<'a> {
    /// Defines a variable that no function owns.
    pub(in crate::sema) fn define_variable(
        &mut self,
        variable: VariableId,
        initializer: Option<tree::Initializer<'a>>,
        span: Span,
    ) -> Result<()> {
        if self.program[variable].is(VariableProperties::DEFINED) {
            return Err(self.reject_redefinition(span, self.program[variable].span));
        }
        self.program[variable].properties |= VariableProperties::DEFINED;
        self.program[variable].span = span;
        if self.is_importable(span) {
            self.program[variable].properties =
                (self.program[variable].properties - VariableProperties::INTERNAL) | VariableProperties::INLINE;
        }
        if initializer.is_some() || self.program[variable].value.is_none() {
            let init = self.variable_init(variable, initializer).inspect_err(|_| self.poison_variable(variable))?;
            self.initialize_variable(variable, init).inspect_err(|_| self.poison_variable(variable))?;
        }
        self.program.globals.push(variable);
        Ok(())
    }

    /// Defines a variable whose initialiser is analysed already: a local, or one that analysis itself adds.
    pub(in crate::sema) fn define_local(&mut self, variable: VariableId, init: Result<Init>, span: Span) -> Result<()> {
        self.program[variable].properties |= VariableProperties::DEFINED;
        let initializer = init
            .and_then(|init| self.initialize_variable(variable, init))
            .inspect_err(|_| self.poison_variable(variable))?;
        match self.owner() {
            Owner::Function(_) => self.emit_declaration(variable, initializer, span),
            Owner::Namespace(_) | Owner::Class(_) => self.program.globals.push(variable),
        }
        Ok(())
    }

    /// Without its initialiser, a variable may lack a type or a value that its uses would then complain about.
    fn poison_variable(&mut self, variable: VariableId) {
        let (Variable { name, ty, .. }, scope) = (self.program[variable].clone(), self.target_scope());
        if (ty.is_const() || !self.is_complete_already(self.program.types.without_reference(ty)))
            && let Some(declared) =
                self.scopes[scope].find_mut(FunctionName::Identifier(name), Entity::Variable(variable))
        {
            declared.entity = Entity::Poisoned;
        }
    }

    /// Analyses the operands of an initialiser, and deduces the variable's type from them if it needs that.
    pub(in crate::sema) fn variable_init(
        &mut self,
        variable: VariableId,
        initializer: Option<tree::Initializer<'a>>,
    ) -> Result<Init> {
        let Variable { name, ty, span, owner, .. } = self.program[variable];
        let initialized_name = (!matches!(owner, Owner::Function(_))).then_some(name);
        let initializer = initializer.map(|initializer| self.undefer(initializer)).transpose()?;
        let init = self.with(
            |context| (context.initialized_name, context.initialized_variable) = (initialized_name, Some(variable)),
            |sema| sema.init_of(initializer),
        )?;
        if self.has_placeholder(ty) {
            let written = match initializer {
                Some(tree::Initializer::Copy(only) | tree::Initializer::Parenthesized([only])) => Some(only),
                Some(tree::Initializer::List(&tree::Expr { kind: tree::ExprKind::Braced([only]), .. })) => Some(only),
                _ => None,
            };
            let deduced = self.deduce_placeholder(ty, &init, written, span)?;
            self.set_deduced_type(variable, deduced)?;
        }
        Ok(init)
    }

    /// Gives the initialiser of an automatic variable. That of any other is stored in it.
    pub(in crate::sema) fn initialize_variable(&mut self, variable: VariableId, init: Init) -> Result<Option<Expr>> {
        if self.is_first_phase() {
            Ok(self.check_initializer(variable, init))
        } else {
            self.initialize_settled(variable, init)
        }
    }

    /// The same, where nothing is dependent.
    pub(in crate::sema) fn initialize_settled(&mut self, variable: VariableId, init: Init) -> Result<Option<Expr>> {
        let Variable { mut ty, span, .. } = self.program[variable];
        let is_unbounded = self.program.types.is_unbounded_array(ty);
        if let Init::Default = init {
            self.check_default_initializable(variable)?;
        }
        if !is_unbounded || matches!(init, Init::Default) {
            self.require_object_type(ty, span)?;
        }
        let extends = !matches!((self.class_of(ty), &init), (Some(class), Init::Direct(operands)) if self.takes_members_in_parentheses(class, operands, span));
        let mut initializer = match self.flexible_member(ty).filter(|_| !self.program[variable].is_automatic()) {
            Some(array) => self.initialize_flexible(variable, array, init)?,
            None => self.initialize(ty, init, span)?,
        };
        if let Some(initializer) = &mut initializer {
            if is_unbounded {
                ty = initializer.ty.with(ty.qualifiers());
                self.program[variable].ty = ty;
            }
            if extends {
                self.extend_temporaries(initializer, ty, variable);
            }
        }
        self.use_destructor(ty, span)?;
        if self.program[variable].is(VariableProperties::CONSTEXPR)
            && self.element_class(ty).is_some_and(|class| !self.may_be_destroyed_in_constant(class))
        {
            fail!(
                self,
                span,
                "'{}' has a destructor to run, so a variable of it cannot be 'constexpr'",
                self.show(ty.unqualified())
            );
        }
        let is_constant = match &initializer {
            Some(initializer) => self.try_constant_initialization(variable, initializer)?,
            None => false,
        };
        if self.program[variable].is_automatic() {
            return Ok(initializer);
        }
        self.program[variable].initializer = initializer.filter(|_| !is_constant).map(Arc::new);
        Ok(None)
    }

    fn check_default_initializable(&mut self, variable: VariableId) -> Result<()> {
        let Variable { name, ty, span, .. } = self.program[variable];
        if self.program.types.is_reference(ty) {
            fail!(self, span, "the reference '{}' must be initialised", self.show(name));
        }
        if self.is_const_without_default(ty) {
            self.tolerate(|sema| {
                Diagnostic::error(span, format!("the constant '{}' must be initialised", sema.show(name)))
            })?;
        }
        Ok(())
    }

    /// Whether the type is const, and default-initialisation would leave a part of it without a value [dcl.init].
    pub(in crate::sema) fn is_const_without_default(&self, ty: Type) -> bool {
        ty.is_const() && self.element_class(ty).is_none_or(|class| self.leaves_members_unset(class))
    }

    fn leaves_members_unset(&self, class: ClassId) -> bool {
        let entity = &self.program[class];
        let is_provided = |declared: Declared| match declared.entity {
            Entity::Function(function) => {
                self.program[function].special == Some(SpecialMember::DefaultConstructor)
                    && !self.program[function].is(FunctionProperties::DEFAULTED)
                    || self.program[function].special.is_none()
            }
            _ => true,
        };
        let is_unset = |field: &FieldId| {
            !self.is_padding_field(*field)
                && !self.declarations.field_defaults.contains_key(field)
                && self.element_class(self.program[*field].ty).is_none_or(|member| self.leaves_members_unset(member))
        };
        let has_unset_field = if entity.is_union() {
            !entity.fields.is_empty() && entity.fields.iter().all(is_unset)
        } else {
            entity.fields.iter().any(is_unset)
        };
        !self.scopes[self.classes[class].scope].get(FunctionName::Constructor).any(is_provided)
            && (has_unset_field || entity.bases.iter().any(|base| self.leaves_members_unset(base.class)))
    }

    fn try_constant_initialization(&mut self, variable: VariableId, initializer: &Expr) -> Result<bool> {
        let entity = &self.program[variable];
        let is_constexpr = entity.is(VariableProperties::CONSTEXPR);
        let is_const_integer =
            entity.ty.qualifiers() == Qualifiers::CONST && self.program.integer_kind(entity.ty).is_some();
        let is_static_reference =
            self.program.types.is_reference(entity.ty) && (!entity.is_automatic() || self.is_static_place(initializer));
        if entity.is_automatic() && !is_constexpr && !is_const_integer && !is_static_reference {
            return Ok(false);
        }
        let initialized = match self
            .evaluating(initializer.span, |sema| constant::evaluate_initializer(sema, variable, initializer))
        {
            Ok(initialized) => initialized,
            Err(cause) if is_constexpr => {
                return Err(self.reject_non_constant(
                    &cause,
                    initializer.span,
                    "the initialiser of a 'constexpr' variable",
                ));
            }
            Err(cause) if self.program[variable].is(VariableProperties::CONSTINIT) => {
                return Err(self.reject_non_constant(
                    &cause,
                    initializer.span,
                    "the initialiser of a 'constinit' variable",
                ));
            }
            Err(_) => return Ok(false),
        };
        let size = self.program.size_of(self.program[variable].ty);
        if !is_constexpr && size > MAX_STORED_SIZE && !initialized.value.is_zero() && !is_written_out(initializer, size)
        {
            // The first priority keeps it ahead of all dynamic initialisation, as if it were static.
            self.mark(Addressed::Variable(variable), Marks { priority: Some(0), ..Marks::default() });
            return Ok(false);
        }
        let usable = VariableProperties::USABLE_IN_CONSTANTS;
        for (temporary, value) in initialized.temporaries {
            let entity = &mut self.program[temporary];
            entity.properties.set(usable, is_constexpr || entity.ty.is_const());
            entity.value = Some(Arc::new(value));
        }
        let entity = &mut self.program[variable];
        entity.properties.set(usable, is_constexpr || is_const_integer || is_static_reference);
        entity.value = Some(Arc::new(initialized.value));
        Ok(true)
    }

    /// Whether a glvalue is a static variable or a part of one, so that even a local reference to it may be constant.
    fn is_static_place(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Variable(variable) => self.program[*variable].storage == Storage::Static,
            ExprKind::Field { object: inner, .. }
            | ExprKind::Dereference(inner)
            | ExprKind::Offset { pointer: inner, .. }
            | ExprKind::Convert(Conversion::Decay | Conversion::Qualify | Conversion::ToBase(_), inner) => {
                self.is_static_place(inner)
            }
            _ => false,
        }
    }

    /// Gives the temporaries that an initialiser binds references to the lifetime of the variable [class.temporary].
    fn extend_temporaries(&mut self, initializer: &mut Expr, ty: Type, variable: VariableId) {
        if self.program.types.is_reference(ty) {
            return self.extend_referent(initializer, variable);
        }
        let is_initializer_list = self.initializer_list_element(ty).is_some();
        match &mut initializer.kind {
            ExprKind::Aggregate { fields, .. } if is_initializer_list => {
                if let Some((_, Expr { kind: ExprKind::Convert(Conversion::Decay, array), .. })) = fields.first_mut() {
                    self.extend_referent(array, variable);
                }
            }
            ExprKind::Aggregate { bases, fields } => {
                bases.iter_mut().for_each(|base| self.extend_temporaries(base, base.ty, variable));
                fields
                    .iter_mut()
                    .for_each(|(field, value)| self.extend_temporaries(value, self.program[*field].ty, variable));
            }
            ExprKind::Array { elements, .. } if self.element_class(ty).is_some() => {
                elements.iter_mut().for_each(|element| self.extend_temporaries(element, element.ty, variable));
            }
            _ => {}
        }
    }

    /// Since C++23 every temporary in the range of a `for` lasts as long as the loop [class.temporary].
    pub(in crate::sema) fn extend_all_temporaries(&mut self, value: &mut Expr, variable: VariableId) {
        if let ExprKind::Temporary { extended: None, .. } = value.kind {
            self.extend_referent(value, variable);
        }
        let parts: Vec<&mut Expr> = match &mut value.kind {
            ExprKind::Call(call) => {
                let object = match &mut call.callee {
                    Callee::Method { object, .. } | Callee::MethodPointer { object, .. } | Callee::Pointer(object) => {
                        Some(object)
                    }
                    Callee::Function(_) => None,
                };
                object.into_iter().chain(&mut call.arguments).collect()
            }
            ExprKind::Construct(call) => call.arguments.iter_mut().collect(),
            ExprKind::Aggregate { bases, fields } => {
                bases.iter_mut().chain(fields.iter_mut().map(|(_, value)| value)).collect()
            }
            ExprKind::Array { elements, .. } => elements.iter_mut().collect(),
            ExprKind::Temporary { value: inner, .. }
            | ExprKind::Field { object: inner, .. }
            | ExprKind::Member { object: inner, .. }
            | ExprKind::Convert(_, inner)
            | ExprKind::Dereference(inner)
            | ExprKind::AddressOf(inner) => vec![inner],
            ExprKind::Comma(left, right) | ExprKind::Offset { pointer: left, index: right, .. } => vec![left, right],
            ExprKind::Conditional(condition, then, otherwise) => vec![condition, then, otherwise],
            _ => Vec::new(),
        };
        parts.into_iter().for_each(|part| self.extend_all_temporaries(part, variable));
    }

    fn extend_referent(&mut self, referent: &mut Expr, variable: VariableId) {
        let (ty, span) = (referent.ty, referent.span);
        match &mut referent.kind {
            ExprKind::Temporary { value, extended } => {
                let Variable { storage, owner, instantiation, .. } = self.program[variable];
                let temporary = self.add_variable(Name::EMPTY, ty, storage, span);
                let discriminator = self.count(Counted::Temporary(variable));
                let entity = &mut self.program[temporary];
                (entity.owner, entity.instantiation, entity.discriminator) = (owner, instantiation, discriminator);
                (entity.extended_by, entity.properties) = (Some(variable), VariableProperties::DEFINED);
                *extended = Some(temporary);
                self.extend_temporaries(value, ty, variable);
            }
            ExprKind::Field { field, .. } if self.program.types.is_reference(self.program[*field].ty) => {}
            ExprKind::Field { object: inner, .. }
            | ExprKind::Member { object: inner, .. }
            | ExprKind::Comma(_, inner)
            | ExprKind::Convert(
                Conversion::Qualify | Conversion::ToBase(_) | Conversion::ToDerived(_) | Conversion::Reinterpret,
                inner,
            ) => {
                self.extend_referent(inner, variable);
            }
            ExprKind::Dereference(element) => {
                if let ExprKind::Offset { pointer, .. } = &mut element.kind
                    && let ExprKind::Convert(Conversion::Decay, array) = &mut pointer.kind
                {
                    self.extend_referent(array, variable);
                }
            }
            ExprKind::Conditional(_, then, otherwise) => {
                self.extend_referent(then, variable);
                self.extend_referent(otherwise, variable);
            }
            _ => {}
        }
    }

    pub(in crate::sema) fn declared_variable_type(&self, variable: VariableId) -> Type {
        self.declarations.binding_types.get(&variable).copied().unwrap_or(self.program[variable].ty)
    }
}

/// Whether the source spells out much of a table, so that the code to fill it would be larger than the data.
fn is_written_out(initializer: &Expr, size: u64) -> bool {
    u64::from(initializer.span.end.saturating_sub(initializer.span.start)) > size / 64
}
