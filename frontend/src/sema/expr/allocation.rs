//! `new` and `delete` [expr.new], [expr.delete].

use crate::sema::overload::{Request, Resolution};
use crate::sema::prelude::*;
use crate::syntax::tree::Derivation;

/// `__STDCPP_DEFAULT_NEW_ALIGNMENT__`
const DEFAULT_NEW_ALIGN: u64 = 16;

/// What is allocated or freed.
#[derive(Clone, Copy)]
struct Allocation {
    /// The object, or each element.
    ty: Type,
    is_array: bool,
    is_global: bool,
    /// The number of elements is stored before them.
    has_cookie: bool,
    span: Span,
}

impl Allocation {
    fn of_object(ty: Type, span: Span) -> Allocation {
        Allocation { ty, is_array: false, is_global: false, has_cookie: false, span }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn new_expression(&mut self, new: &'a tree::New<'a>, span: Span) -> Result<Expr> {
        let placement = self.operands(new.placement)?;
        let init = self.init_of(new.initializer)?;
        let (allocated, count) = self.allocated_type(new.ty, &init, span)?;
        if self.program.types.is_reference(allocated) || self.program.types.is_function(allocated) {
            fail!(self, span, "'new' makes objects, and '{}' is not an object type", self.show(allocated));
        }
        self.require_object_type(allocated, span)?;
        if matches!(init, Init::Default) && self.is_const_without_default(allocated) {
            fail!(self, span, "a new '{}' must be initialised", self.show(allocated));
        }
        let allocation = Allocation {
            is_array: count.is_some(),
            is_global: new.is_global,
            ..Allocation::of_object(allocated, span)
        };
        let is_placement = !placement.is_empty();
        let (allocator, passes_alignment, placement) = self.allocator(allocation, placement)?;
        let initializer = if allocation.is_array {
            self.new_array_initializer(allocated, count.as_ref(), init, span)?
        } else {
            self.initialize(allocated, init, span)?
        };
        let is_in_place = self.program[allocator].class().is_none()
            && *self.program.signature(allocator).parameters == [Type::SIZE, Type::VOID_POINTER];
        let has_cookie = allocation.is_array && !is_in_place && self.needs_cookie(allocation);
        let deallocator = match is_placement {
            _ if is_in_place => None,
            true => self.placement_deallocator(allocation, allocator)?,
            false => match self.usual_deallocator(Allocation { has_cookie, ..allocation }, false)? {
                Some((function, found)) => {
                    self.check_access(found.members[0], found.naming_class, None, span).map(|()| Some(function))?
                }
                None => None,
            },
        };
        let deallocator = deallocator
            .filter(|&function| self.observe(|sema| sema.silently(|sema| sema.use_function(function, span))).0.is_ok());
        let new =
            New { allocator, passes_alignment, placement, deallocator, allocated, count, has_cookie, initializer };
        Ok(Expr::prvalue(ExprKind::New(Box::new(new)), self.program.types.pointer(allocated), span))
    }

    /// The type of the object or of each element, and the number of elements.
    fn allocated_type(
        &mut self,
        written: &'a tree::TypeId<'a>,
        init: &Init,
        span: Span,
    ) -> Result<(Type, Option<Expr>)> {
        if let [inner @ .., Derivation::Array(Some(count))] = written.derivations {
            let element = self.type_id(&tree::TypeId { derivations: inner, ..*written })?;
            let count = self.integer_operand(count, "the size of an array")?;
            if let Ok(Value::Integer(length @ ..0)) = self.try_evaluate(&count) {
                fail!(self, count.span, "an array cannot have {length} elements");
            }
            return Ok((element, Some(self.convert_arithmetic(count, Type::SIZE))));
        }
        let mut ty = self.type_with_placeholder(written)?;
        if self.has_placeholder(ty) {
            ty = self.deduce_placeholder(ty, init, None, span)?;
        }
        match (self.kind(ty), init) {
            (TypeKind::Array { element, bound: Bound::Fixed(count) }, _) => {
                Ok((element, Some(Self::size_constant(count, span))))
            }
            (TypeKind::Array { element, .. }, Init::DirectList(items)) => {
                let count = match &items[..] {
                    [Operand::Value(text)] if self.is_string_for(ty, text) => {
                        self.program.size_of(text.ty) / self.program.size_of(element)
                    }
                    _ => items.len() as u64,
                };
                Ok((element, Some(Self::size_constant(count, span))))
            }
            _ => Ok((ty, None)),
        }
    }

    fn new_array_initializer(
        &mut self,
        element: Type,
        count: Option<&Expr>,
        init: Init,
        span: Span,
    ) -> Result<Option<Expr>> {
        self.observe(|sema| sema.use_destructor(element, span)).0?;
        let ty = self.array_of(element, Bound::Unknown, span)?;
        let is_list = matches!(init, Init::DirectList(_));
        let Some(mut value) = self.initialize(ty, init, span)? else { return Ok(None) };
        if let (ExprKind::Array { elements, filler }, true) = (&mut value.kind, is_list) {
            match count.map(|count| self.try_evaluate(count)) {
                Some(Ok(Value::Integer(count))) if count < elements.len() as i128 => {
                    fail!(self, span, "there are more initialisers than the {count} elements")
                }
                Some(Ok(Value::Integer(count))) if count == elements.len() as i128 => {}
                _ => *filler = Some(Box::new(self.empty_part(element, span)?)),
            }
        }
        Ok(Some(Expr { ty, ..value }))
    }

    /// Looks in the class first, unless `::` stands before the operator.
    fn allocation_functions(&mut self, operator: Operator, allocation: Allocation) -> Result<Found> {
        let (name, span) = (FunctionName::Operator(operator), allocation.span);
        let own = self
            .element_class(allocation.ty)
            .filter(|_| !allocation.is_global)
            .map(|class| self.lookup_member(class, name, Filter::Any, span));
        match own.transpose()? {
            Some(found) if !found.is_empty() => Ok(found),
            _ => self.lookup_global(name, span),
        }
    }

    /// `std::align_val_t`, if the type needs more alignment than `new` gives anyway.
    fn alignment_type(&mut self, ty: Type) -> Option<Type> {
        let is_overaligned = self.is_complete_already(ty)
            && self.program.align_of(ty) > DEFAULT_NEW_ALIGN
            && self.program.dialect.has_aligned_new(self.options.standard);
        is_overaligned.then(|| self.predeclare_aligned_allocation())
    }

    /// The function, whether it takes the alignment, and its converted placement arguments.
    fn allocator(&mut self, allocation: Allocation, placement: Vec<Operand>) -> Result<(FunctionId, bool, Vec<Expr>)> {
        let (operator, span) = (if allocation.is_array { Operator::NewArray } else { Operator::New }, allocation.span);
        let alignment = self.alignment_type(allocation.ty);
        let found = self.allocation_functions(operator, allocation)?;
        let mut arguments: Vec<_> = [Type::SIZE]
            .into_iter()
            .chain(alignment)
            .map(|ty| Operand::Value(self.placeholder(ty, span)))
            .chain(placement)
            .collect();
        let mut passes_alignment = alignment.is_some();
        let mut candidates = self.candidates(&found.members, &Request::new(&arguments, span));
        if candidates.is_empty() && std::mem::take(&mut passes_alignment) {
            arguments.remove(1);
            candidates = self.candidates(&found.members, &Request::new(&arguments, span));
        }
        let resolution = self.choose(candidates);
        if matches!(resolution, Resolution::None) && found.naming_class.is_none() && found.members.len() == 1 {
            return Err(self.report(
                Diagnostic::error(span, "there is no 'operator new' for these placement arguments")
                    .help("placement 'new' needs '#include <new>'"),
            ));
        }
        let candidate = self.require_best(resolution, &found.members, &Request::new(&arguments, span), |_| {
            format!("'operator {}'", operator.text())
        })?;
        let function = candidate.function().ok_or(Failed)?;
        self.check_access(candidate.declared, found.naming_class, None, span)?;
        self.use_function(function, span)?;
        let placement = self.arguments_for(function, arguments, span)?.split_off(1 + usize::from(passes_alignment));
        Ok((function, passes_alignment, placement))
    }

    /// The length is stored if `delete[]` will need it: to destroy the elements, or to pass the size [ABI 2.7].
    fn needs_cookie(&mut self, allocation: Allocation) -> bool {
        self.program.destructor_of(allocation.ty).is_some()
            || self
                .usual_deallocator(Allocation { is_global: false, ..allocation }, false)
                .ok()
                .flatten()
                .is_some_and(|(function, _)| self.program.signature(function).parameters.get(1) == Some(&Type::SIZE))
    }

    fn deallocation_functions(&mut self, allocation: Allocation) -> Result<Found> {
        self.allocation_functions(
            if allocation.is_array { Operator::DeleteArray } else { Operator::Delete },
            allocation,
        )
    }

    fn placement_deallocator(&mut self, allocation: Allocation, allocator: FunctionId) -> Result<Option<FunctionId>> {
        let found = self.deallocation_functions(allocation)?;
        let placement = |function| self.program.signature(function).parameters.get(1..);
        Ok(found.members.iter().find_map(|member| match member.entity {
            Entity::Function(function) if placement(function) == placement(allocator) => Some(function),
            _ => None,
        }))
    }

    /// Whether an `operator delete` of this type runs the destructor itself [basic.stc.dynamic.deallocation].
    pub(in crate::sema) fn is_destroying_delete(&self, ty: Type) -> bool {
        let tag = self.program.types.signature(ty).and_then(|signature| self.class_of(*signature.parameters.get(1)?));
        tag.is_some_and(|tag| self.program.name_in_std(&self.program[tag]) == Some("destroying_delete_t"))
    }

    /// A class's own prefers to do without the size; the global one takes it if it is known.
    fn usual_deallocator(&mut self, allocation: Allocation, may_destroy: bool) -> Result<Option<(FunctionId, Found)>> {
        let alignment = self.alignment_type(allocation.ty);
        let mut found = self.deallocation_functions(allocation)?;
        let is_size_known = self.is_complete_already(allocation.ty) && (!allocation.is_array || allocation.has_cookie);
        let prefers_size = found.naming_class.is_none()
            && is_size_known
            && self.program.dialect.has_sized_deallocation(self.options.standard);
        let rank = |member: &Declared| {
            let Entity::Function(function) = member.entity else { return None };
            let destroys = self.is_destroying_delete(self.program[function].ty);
            let rest = self.program.signature(function).parameters.get(1 + usize::from(destroys)..)?;
            let (takes_size, rest) = rest.strip_prefix(&[Type::SIZE]).map_or((false, rest), |rest| (true, rest));
            ((rest.is_empty() || rest == alignment.as_slice()) && (may_destroy || !destroys)).then_some((
                (destroys, rest.len(), takes_size == prefers_size),
                function,
                *member,
            ))
        };
        let Some((_, function, member)) = found.members.iter().filter_map(rank).max_by_key(|&(rank, ..)| rank) else {
            return Ok(None);
        };
        found.members = [member].into();
        Ok(Some((function, found)))
    }

    fn required_deallocator(&mut self, allocation: Allocation) -> Result<(FunctionId, Found)> {
        let Allocation { ty, span, .. } = allocation;
        match self.usual_deallocator(allocation, true)? {
            Some(deallocator) => Ok(deallocator),
            None => fail!(self, span, "'{}' has no 'operator delete' that takes just the pointer", self.show(ty)),
        }
    }

    fn use_deallocator(&mut self, allocation: Allocation) -> Result<FunctionId> {
        let (function, found) = self.required_deallocator(allocation)?;
        self.check_access(found.members[0], found.naming_class, None, allocation.span)?;
        self.use_function(function, allocation.span).map(|()| function)
    }

    /// The function with which a virtual destructor frees its object [class.dtor].
    pub(in crate::sema) fn deallocator_of_class(&mut self, class: ClassId, span: Span) -> Result<FunctionId> {
        self.use_deallocator(Allocation::of_object(self.program[class].ty, span))
    }

    pub(super) fn delete_expression(
        &mut self,
        operand: &'a tree::Expr<'a>,
        is_array: bool,
        is_global: bool,
        span: Span,
    ) -> Result<Expr> {
        let operand = self.expression(operand)?;
        let points_to_object = |sema: &Self, ty| {
            sema.program.types.pointee(ty).is_some_and(|pointee| !sema.program.types.is_function(pointee))
        };
        let pointer = self.amending(
            |sema| sema.convert_to_some(operand, ("the operand of 'delete'", "a pointer"), points_to_object),
            |_, error| error.help("only what 'new' made is deleted: any other object ends by itself"),
        )?;
        let ty = self.program.types.pointee(pointer.ty).ok_or(Failed)?;
        if self.is_complete(ty, span) {
            self.use_destructor(ty, span)?;
        } else {
            self.warn("delete-incomplete", span, format!("'{}' is incomplete, so no destructor runs", self.show(ty)));
        }
        let allocation = Allocation { is_array, is_global, ..Allocation::of_object(ty, span) };
        let has_cookie = is_array && self.is_complete_already(ty) && self.needs_cookie(allocation);
        let is_virtual = self
            .program
            .destructor_of(ty)
            .is_some_and(|destructor| self.program[destructor].is(FunctionProperties::VIRTUAL));
        let allocation = Allocation { has_cookie, ..allocation };
        // A virtual destructor chooses its own, so this one need not be usable.
        let deallocator = if is_virtual && !is_array && !is_global {
            self.required_deallocator(allocation)?.0
        } else {
            self.use_deallocator(allocation)?
        };
        if self.context.is_evaluated {
            self.demand_function(deallocator, span)?;
        }
        Ok(Expr::prvalue(
            ExprKind::Delete(Box::new(Delete { pointer, deallocator, is_array, has_cookie, is_global })),
            Type::VOID,
            span,
        ))
    }
}
