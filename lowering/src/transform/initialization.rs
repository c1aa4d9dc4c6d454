//! Initialisation. A class prvalue is a recipe that builds its object in place, so no copy is left to elide
//! [dcl.init].
//!
//! ```text
//! Text t = ok ? Text("a") : make();      struct Text t;
//!                                        if (ok) Text__ctor(&t, "a"); else make(&t);
//! ```

use glassc_frontend::program::{self as cpp, ClassId, Conversion, ExprKind as Kind, TypeKind};

use super::builder::{Builder, Lifetime, Object, Role};
use super::shorthand::{int, intrinsic, nothing, size};
use super::trace::Birth;
use crate::ir::{Expr, ExprKind, Intrinsic, LocalId, Place, Reason, Stmt, StmtKind, TypeId};
use crate::unit::Datum;
use crate::unit::Part;

impl Builder<'_, '_> {
    /// Initialises an object from a prvalue, or the pointer behind a reference from a glvalue.
    pub fn initialize(&mut self, object: &Object, expr: &cpp::Expr) {
        let is_object = !expr.is_glvalue() && !self.program.types.is_scalar(expr.ty);
        match &expr.kind {
            Kind::Statements { body, result: Some(result) } => {
                self.statement_expression(body, |builder| builder.initialize(object, result));
            }
            _ if !is_object => {
                let value = self.operand(expr);
                self.run(object.place.clone().assign(value));
            }
            Kind::Throw(_) => self.discard(expr),
            Kind::Named(_, inner) | Kind::Convert(Conversion::Qualify, inner) => self.initialize(object, inner),
            Kind::Comma(left, right) => {
                self.discard(left);
                self.initialize(object, right);
            }
            Kind::Conditional(condition, then, otherwise) => {
                self.either(condition, [then, otherwise], |builder, arm| builder.initialize(object, arm));
            }
            Kind::Zero => self.zero_initialize(object, expr.ty),
            Kind::Construct(construct) => self.construct(object, construct, expr.span),
            Kind::Aggregate { bases, fields } => {
                let class = self.class_of(expr.ty);
                self.trace_construction(object, class, Birth::Aggregate, |builder| {
                    builder.initialize_aggregate(object, class, bases, fields)
                });
            }
            Kind::Call(call) if self.can_receive_result(object, expr.ty) => {
                self.trace_result_in_place(object, expr.ty, call);
                let result = self.address(object.place.clone());
                let lowered = self.call(call, Some(result), expr.span);
                self.run(lowered);
                self.trace_shared_result(&object.place, expr.ty, call);
            }
            _ if let Some(element) = self.program.types.element(expr.ty) => {
                let (first, count) = (self.decay(object.place.clone()), self.array_length(expr.ty));
                self.initialize_elements(&first, count, element, expr);
            }
            _ => {
                let (mut value, class) = ([self.class_value(expr)], self.class_of(expr.ty));
                self.keep_all(&mut value);
                let [value] = value;
                self.trace_construction(object, class, Birth::Registers, |builder| {
                    builder.store_bits(object.clone(), value, class)
                });
            }
        }
    }

    /// A callee may fill all `sizeof` bytes of a result that it can copy bit by bit.
    fn can_receive_result(&self, object: &Object, ty: cpp::Type) -> bool {
        self.unit.is_passed_by_address(ty)
            || (self.unit.is_returned_in_memory(ty) && matches!(object.role, Role::Complete))
    }

    /// A class prvalue as a C struct.
    pub fn class_value(&mut self, expr: &cpp::Expr) -> Expr {
        match &expr.kind {
            Kind::Call(call) if !self.unit.is_returned_in_memory(expr.ty) => self.call(call, None, expr.span),
            Kind::Builtin(builtin, arguments) => {
                let ty = self.unit.ty(expr.ty);
                self.builtin(*builtin, arguments, ty)
            }
            Kind::Convert(Conversion::Load, source) => self.place(source).read(),
            &Kind::Constant(id) => {
                self.explain_constant_result(expr.ty);
                self.unit.global_place(Datum::Variable(id)).read()
            }
            Kind::Construct(construct) if let Some(source) = self.bitwise_source(construct) => self.bits_of(source),
            _ => self.materialize(expr, Reason::Temporary).read(),
        }
    }

    /// Declares a local, with its initialiser if C can spell that.
    pub fn declare_initialized(&mut self, local: LocalId, expr: &cpp::Expr, reason: Option<Reason>) {
        let is_traced = self.traced_class(self.program.types.innermost_element(expr.ty)).is_some();
        let start = self.block.len();
        let (place, reason) = (self.local_place(local), self.reason_for_lambda(expr).or(reason));
        let declaration =
            Stmt { kind: StmtKind::Declare(local, None), span: self.span, reasons: Vec::from_iter(reason) };
        let value = match &expr.kind {
            _ if expr.is_glvalue() || self.program.types.is_scalar(expr.ty) => self.operand(expr),
            Kind::Call(_) if !is_traced && !self.unit.is_returned_in_memory(expr.ty) => self.class_value(expr),
            Kind::Construct(construct) if !is_traced && self.bitwise_source(construct).is_some() => {
                self.class_value(expr)
            }
            Kind::Constant(_) if !is_traced => self.class_value(expr),
            _ if !is_traced && self.is_initializer_list(expr) => {
                self.naming_temporary("elements", Reason::InitializerList, |builder| builder.plain_initializer(expr))
            }
            _ if !is_traced && !self.is_capturing(expr.ty) && self.is_plain(expr, local) => {
                self.plain_initializer(expr)
            }
            _ => {
                self.block.push(declaration);
                return self.initialize_variable(place, expr);
            }
        };
        if self.usage[local].address_taken || self.usage[local].assigned_at > 0 {
            // The initialiser mentions the variable, perhaps in the statements that it needed.
            self.block.insert(start, declaration);
            return self.run(place.assign(value));
        }
        declaration.reasons.into_iter().for_each(|reason| self.because(reason));
        self.emit(StmtKind::Declare(local, Some(value)));
    }

    pub fn initialize_variable(&mut self, place: Place, expr: &cpp::Expr) {
        let object = Object::complete(place);
        self.trace_library_birth(&object.place, expr.ty, |builder| builder.initialize(&object, expr));
    }

    /// Its members are the address of an array and a number, so once that array is built, C can spell the rest.
    fn is_initializer_list(&self, expr: &cpp::Expr) -> bool {
        let class = self.program.types.class(expr.ty).map(|class| &self.program[class]);
        matches!(expr.kind, Kind::Aggregate { .. })
            && class.is_some_and(|class| self.program.standard_name(class) == Some("initializer_list"))
    }

    /// Whether an initialiser has no side effects and cannot see the object that it is for.
    fn is_plain(&mut self, expr: &cpp::Expr, local: LocalId) -> bool {
        if matches!(self.program.types.kind(expr.ty), TypeKind::MemberPointer { .. }) {
            return false;
        }
        match &expr.kind {
            Kind::Integer(_) | Kind::Float(_) | Kind::String(_) | Kind::Function(_) | Kind::This => true,
            Kind::Zero => !self.unit.holds_field_pointer(expr.ty),
            Kind::Variable(variable) => match self.variables.get(variable) {
                Some(place) => place.root_local() != Some(local),
                None => self.program[*variable].storage != cpp::Storage::Thread,
            },
            Kind::Named(_, inner)
            | Kind::Field { object: inner, .. }
            | Kind::Dereference(inner)
            | Kind::AddressOf(inner)
            | Kind::Unary(_, inner)
            | Kind::Convert(
                Conversion::Load | Conversion::Decay | Conversion::Qualify | Conversion::Arithmetic,
                inner,
            ) => self.is_plain(inner, local),
            Kind::Binary(_, left, right) => self.is_plain(left, local) && self.is_plain(right, local),
            Kind::Aggregate { bases, fields } => {
                bases.is_empty()
                    && fields.iter().all(|(field, value)| {
                        !self.program[*field].has_no_unique_address && self.is_plain(value, local)
                    })
            }
            Kind::Array { elements, filler } => {
                filler.as_ref().is_none_or(|filler| self.is_all_zero_bits(filler))
                    && elements.iter().all(|element| self.is_plain(element, local))
            }
            _ => false,
        }
    }

    fn plain_initializer(&mut self, expr: &cpp::Expr) -> Expr {
        if expr.is_glvalue() || self.program.types.is_scalar(expr.ty) {
            return self.operand(expr);
        }
        let kind = match &expr.kind {
            Kind::String(text) => {
                ExprKind::String(self.unit.string_literal(text, self.program.types.innermost_element(expr.ty)))
            }
            Kind::Array { elements, .. } => ExprKind::Aggregate(
                (0..).zip(elements).map(|(index, value)| (index, self.plain_initializer(value))).collect(),
            ),
            Kind::Aggregate { fields, .. } => {
                let parts = fields.iter().map(|(field, value)| {
                    let index = self.unit.part_index(self.program[*field].class, Part::Field(*field));
                    (index.into(), self.plain_initializer(value))
                });
                ExprKind::Aggregate(parts.collect())
            }
            Kind::Zero => ExprKind::Aggregate(Vec::new()),
            Kind::Named(_, inner) | Kind::Convert(Conversion::Qualify, inner) => return self.plain_initializer(inner),
            _ => return self.class_value(expr),
        };
        Expr::new(kind, self.unit.ty(expr.ty))
    }

    /// Whether an initialiser does no more than clear its object.
    pub fn is_all_zero_bits(&mut self, expr: &cpp::Expr) -> bool {
        match &expr.kind {
            Kind::Integer(0) | Kind::Float(0) => true,
            Kind::Zero => !self.unit.holds_field_pointer(expr.ty),
            Kind::Construct(construct) => {
                construct.zeroes_first && self.does_nothing(construct) && !self.unit.holds_field_pointer(expr.ty)
            }
            Kind::Aggregate { bases, fields } => {
                bases.iter().chain(fields.iter().map(|(_, value)| value)).all(|part| self.is_all_zero_bits(part))
            }
            Kind::Array { elements, filler } => {
                elements.iter().chain(filler.as_deref()).all(|element| self.is_all_zero_bits(element))
            }
            _ => false,
        }
    }

    /// If a later part throws, the earlier ones are destroyed [except.ctor].
    fn initialize_aggregate(
        &mut self,
        object: &Object,
        class: ClassId,
        bases: &[cpp::Expr],
        fields: &[(cpp::FieldId, cpp::Expr)],
    ) {
        let definition = &self.program[class];
        if fields.len() < definition.fields.len() {
            self.clear(object, definition.ty);
        }
        let mark = self.top;
        for (base, value) in definition.bases.iter().zip(bases) {
            let place = self.part(object.place.clone(), class, Part::Base(base.class));
            self.initialize_part(
                Object { place, role: Role::Base { vtt: None } },
                value,
                Lifetime::Construction,
                Reason::DestroyBase,
            );
        }
        for (field, value) in fields {
            let member = self.member(object.place.clone(), *field);
            let Kind::MemberDefault(value) = &value.kind else {
                self.initialize_part(member, value, Lifetime::Construction, Reason::DestroyMember);
                continue;
            };
            let this = self.address(object.place.clone());
            let outer = (self.frame.this.replace(this), self.frame.complete_class.take());
            self.initialize_part(member, value, Lifetime::Construction, Reason::DestroyMember);
            (self.frame.this, self.frame.complete_class) = outer;
        }
        self.retire(mark);
    }

    /// Initialises a part of something larger, and has it destroyed if the rest fails.
    pub fn initialize_part(&mut self, part: Object, value: &cpp::Expr, lifetime: Lifetime, undoing: Reason) {
        self.initialize(&part, value);
        if !value.is_glvalue() {
            self.push_destruction(part, value.ty, lifetime, Some(undoing));
        }
    }

    pub fn member(&mut self, object: Place, field: cpp::FieldId) -> Object {
        let member = &self.program[field];
        let place = self.part(object, member.class, Part::Field(field));
        let role = if member.has_no_unique_address { Role::OverlappingMember } else { Role::Complete };
        Object { place: Place { volatile: member.ty.is_volatile(), ..place }, role }
    }

    pub fn zero_value(&mut self, ty: cpp::Type) -> Expr {
        match self.program.types.kind(ty) {
            TypeKind::MemberPointer { .. } => self.null_member_pointer(ty),
            TypeKind::Float(_) => Expr::new(ExprKind::Float(0), self.unit.ty(ty)),
            TypeKind::Complex(_) | TypeKind::Vector { .. } => self.compose(ty, Vec::new()),
            TypeKind::Void => nothing(),
            _ => Expr::int(0, self.unit.ty(ty)),
        }
    }

    pub fn zero_initialize(&mut self, object: &Object, ty: cpp::Type) {
        self.clear(object, ty);
        self.set_null_field_pointers(object.place.clone(), ty, !matches!(object.role, Role::Base { .. }));
    }

    fn clear(&mut self, object: &Object, ty: cpp::Type) {
        let bytes =
            self.program.types.class(ty).map_or_else(|| self.program.size_of(ty), |class| self.own_size(object, class));
        if bytes > 0 {
            let address = self.address(object.place.clone());
            self.clear_bytes(address, size(bytes));
        }
    }

    pub fn clear_bytes(&mut self, address: Expr, bytes: Expr) {
        self.run(intrinsic(Intrinsic::MemorySet, vec![address, int(0), bytes], TypeId::VOID));
    }

    /// A null pointer to data member is -1, as 0 is the offset of the first member [ABI 2.3.1].
    fn set_null_field_pointers(&mut self, place: Place, ty: cpp::Type, is_complete: bool) {
        if !self.unit.holds_field_pointer(ty) {
            return;
        }
        match self.program.types.kind(ty) {
            TypeKind::Class(class) => {
                for (part, ty) in self.unit.zeroed_parts(class, is_complete) {
                    if self.unit.holds_field_pointer(ty) {
                        let inner = self.part(place.clone(), class, part);
                        self.set_null_field_pointers(inner, ty, matches!(part, Part::Field(_)));
                    }
                }
            }
            TypeKind::Array { element, .. } => {
                let (first, count, index) =
                    (self.decay(place), self.array_length(ty), self.declare_as("index", size(0)));
                self.for_each_element(&first, index, count, |builder, place| {
                    builder.set_null_field_pointers(place, element, true)
                });
            }
            _ => {
                let null = self.null_member_pointer(ty);
                self.run(place.assign(null));
            }
        }
    }
}
