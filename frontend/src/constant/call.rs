//! Calls of functions and constructors.

use std::sync::Arc;

use smallvec::SmallVec;

use super::address::{Address, Base, Scalar};
use super::failure::{Reason, Refusal};
use super::place::Purpose;
use super::statement::Flow;
use super::{Evaluator, Frame, Result};
use crate::program::{
    Body, Call, Callee, ClassProperties, Construct, Expr, FunctionId, FunctionName, FunctionProperties, Order,
    Subobject, SubobjectInitializer, Type, Value, VariableId,
};

/// A function and its arguments, all of which are numbers.
pub type Key = (FunctionId, SmallVec<[i128; 2]>);

const MAX_REMEMBERED_CALLS: usize = 1 << 16;

type Parameters = SmallVec<[(VariableId, Address); 4]>;

impl Evaluator<'_> {
    /// A result of class type goes to `destination`.
    pub(super) fn call(&mut self, call: &Call, destination: Option<Address>) -> Result<Scalar> {
        let span = self.span;
        if let Callee::Method { object, function, is_virtual } = &call.callee {
            if self.program()[*function].name == FunctionName::Destructor {
                return self.call_destructor(object, *is_virtual).map(|()| Scalar::VOID);
            }
            if self.program()[*function].is(FunctionProperties::TRIVIAL) {
                return self.assign_trivially(object, &call.arguments);
            }
            if call.order == Order::RightToLeft && !is_virtual {
                let body = self.body(*function)?;
                let parameters = self.pass(&body, &call.arguments)?;
                let this = self.address(object)?;
                return self.invoke(*function, &body, Some(this), parameters, destination);
            }
        }
        let (function, this) = self.callee(&call.callee)?;
        self.span = span;
        if self.program()[function].is(FunctionProperties::EXTERN_C) && self.program()[function].body.is_none() {
            return self.library_call(function, &call.arguments);
        }
        if self.program()[function].name.is_allocation() && self.program()[function].class().is_none() {
            return self.allocator_call(function, &call.arguments);
        }
        let is_virtual = match call.callee {
            Callee::Method { is_virtual, .. } => is_virtual,
            _ => self.program()[function].is(FunctionProperties::VIRTUAL),
        };
        let (target, this) = match this.filter(|_| is_virtual) {
            Some(object) => self.final_overrider(function, object).map(|(target, this)| (target, Some(this)))?,
            None => (function, this),
        };
        let body = self.body(target).inspect_err(|_| _ = self.note_refusal(target, &call.arguments))?;
        let parameters = self.pass(&body, &call.arguments)?;
        self.span = span;
        let result = self.invoke(target, &body, this, parameters, destination)?;
        Ok(if target == function { result } else { self.covariant_result(result, target, function) })
    }

    fn note_refusal(&mut self, function: FunctionId, arguments: &[Expr]) -> Option<()> {
        let (entity, [argument]) = (&self.program()[function], arguments) else { return None };
        if entity.span.is_users() || !entity.is(FunctionProperties::NO_RETURN) {
            return None;
        }
        let offset = usize::try_from(self.place_in_first_string?).ok()?;
        let Scalar::Pointer(Address { base: Base::String(index), .. }) = self.value(argument).ok()? else {
            return None;
        };
        let (complaint, text) = (self.strings[index as usize].clone(), self.strings[0].clone());
        self.host.note_refusal(Refusal { function, complaint, text, offset });
        Some(())
    }

    fn call_destructor(&mut self, object: &Expr, is_virtual: bool) -> Result<()> {
        let Some(class) = self.program().types.class(object.ty).filter(|_| self.has_cxx20_rules) else {
            return self.fail(Reason::Because("it calls a destructor"));
        };
        let address = self.address(object)?;
        let (address, class) = if is_virtual { self.dynamic_object(address, class)? } else { (address, class) };
        self.end_lifetime(address, self.program()[class].ty)
    }

    /// Calls a member function without arguments.
    pub(super) fn call_on(&mut self, function: FunctionId, object: Address) -> Result<()> {
        let body = self.body(function)?;
        self.invoke(function, &body, Some(object), Parameters::new(), None).map(drop)
    }

    fn callee(&mut self, callee: &Callee) -> Result<(FunctionId, Option<Address>)> {
        let (function, this) = match callee {
            Callee::Function(function) => (*function, None),
            Callee::Pointer(pointer) => match self.address(pointer)?.base {
                Base::Function(function) => (function, None),
                _ => return self.fail(Reason::NULL),
            },

            Callee::Method { object, function, .. } => (*function, Some(self.address(object)?)),
            Callee::MethodPointer { object, pointer } => match (self.address(object)?, self.value(pointer)?) {
                (object, Scalar::Method(function, adjustment)) => (function, Some(object.shifted(adjustment))),
                _ => return self.fail(Reason::NULL),
            },
        };
        if this.is_some_and(Address::is_null) { self.fail(Reason::NULL) } else { Ok((function, this)) }
    }

    fn body(&mut self, function: FunctionId) -> Result<Arc<Body>> {
        if !self.program()[function].is(FunctionProperties::CONSTEXPR) {
            return self.fail(Reason::NotConstexpr(function));
        }
        if self.program()[function].body.is_none() {
            self.host.require_body(function);
        }
        self.program()[function].body.clone().ok_or_else(|| self.refuse(Reason::Undefined(function)))
    }

    fn pass(&mut self, body: &Body, arguments: &[Expr]) -> Result<Parameters> {
        let mut parameters = Parameters::new();
        for (&parameter, argument) in body.parameters.iter().zip(arguments) {
            let ty = self.program()[parameter].ty;
            let is_passed_on = argument.is_glvalue() && !self.program().types.is_reference(ty);
            let address = if is_passed_on { self.address(argument)? } else { self.temporary(ty, argument, None)? };
            parameters.push((parameter, address));
        }
        arguments.iter().skip(parameters.len()).try_for_each(|variadic| self.discard(variadic))?;
        Ok(parameters)
    }

    /// A function that gets only numbers can see nothing that changes.
    fn key(&self, function: FunctionId, parameters: &Parameters) -> Option<Key> {
        let number = |&(_, address): &(_, Address)| match address.base {
            Base::Object { slot, .. } => match self.objects[slot as usize].value {
                Value::Integer(value) => Some(value),
                Value::Float(bits) => Some(bits as i128),
                _ => None,
            },
            _ => None,
        };
        Some((function, parameters.iter().map(number).collect::<Option<_>>()?))
    }

    fn invoke(
        &mut self,
        function: FunctionId,
        body: &Body,
        this: Option<Address>,
        parameters: Parameters,
        destination: Option<Address>,
    ) -> Result<Scalar> {
        let allocations = self.allocations;
        let may_recur = self.frame.depth > 0 && this.is_none() && destination.is_none();
        let key = may_recur.then(|| self.key(function, &parameters)).flatten();
        let result = match key.as_ref().and_then(|key| self.results.get(key)) {
            Some(&known) => known,
            None => self.run_body(function, body, this, &parameters, destination)?,
        };
        if let Some(key) = key.filter(|_| self.results.len() < MAX_REMEMBERED_CALLS && self.allocations <= allocations)
        {
            self.results.insert(key, result);
        }
        for (_, address) in parameters.into_iter().rev() {
            if let Base::Object { slot, serial } = address.base {
                self.destroy(slot as usize, |object| object.serial == serial)?;
            }
        }
        Ok(result)
    }

    fn run_body(
        &mut self,
        function: FunctionId,
        body: &Body,
        this: Option<Address>,
        parameters: &Parameters,
        destination: Option<Address>,
    ) -> Result<Scalar> {
        if self.frame.depth == self.program().dialect.constexpr_depth {
            return self.fail(Reason::TooDeep);
        }
        if self.stack_start.saturating_sub(super::stack_position()) > super::MAX_STACK {
            return self.fail(Reason::Because("its calls need more stack than the compiler has"));
        }
        let allocated =
            self.has_cxx20_rules.then(|| self.frame.allocated.or_else(|| self.allocator_element(function))).flatten();
        let frame = Frame {
            function: Some(function),
            allocated,
            depth: self.frame.depth + 1,
            first_binding: self.bindings.len(),
            this,
            destination,
        };
        let (caller, span) = (std::mem::replace(&mut self.frame, frame), self.span);
        let flow = self.scope(|evaluator| {
            evaluator.bindings.extend_from_slice(parameters);
            if let Some(this) = this {
                for initializer in &body.initializers {
                    evaluator
                        .full_expression(|evaluator| evaluator.initialize_subobject(function, this, initializer))?;
                }
            }
            evaluator.run(&body.statements, &mut None)
        });
        (self.frame, self.span) = (caller, span);
        match flow? {
            Flow::Return(result) => Ok(result),
            _ if self.program().signature(function).result.is_void() => Ok(Scalar::VOID),
            _ => self.fail(Reason::Because("a function ends without returning a value")),
        }
    }

    fn initialize_subobject(
        &mut self,
        constructor: FunctionId,
        this: Address,
        initializer: &SubobjectInitializer,
    ) -> Result<()> {
        match (&initializer.target, self.program()[constructor].class()) {
            (Subobject::Delegate, _) => self.construct(this, &initializer.value),
            (Subobject::Base(base), Some(class)) => {
                self.construct(this.shifted(self.program().direct_base_offset(class, *base) as i64), &initializer.value)
            }
            (Subobject::Field(path), _) => {
                let (mut address, mut ty) = (this, initializer.value.ty);
                for &field in path {
                    self.activate(address, field)?;
                    (address, ty) = (self.field_address(address, field), self.program()[field].ty);
                }
                self.initialize(address, ty, &initializer.value)
            }
            (Subobject::Base(_) | Subobject::VirtualBase(_), _) => self.fail(Reason::NotConstexpr(constructor)),
        }
    }

    pub(super) fn call_constructor(&mut self, construct: &Construct, address: Address, ty: Type) -> Result<()> {
        let is_trivial = self.program()[construct.constructor].is(FunctionProperties::TRIVIAL);
        if construct.zeroes_first {
            self.overwrite(address, ty, Value::Zero)?;
        }
        self.mark_constructed(address, ty)?;
        match &construct.arguments[..] {
            [source] if is_trivial => {
                let source = self.locate(source, Purpose::Read)?;
                let value = self.copy_of(source, ty)?;
                self.overwrite(address, ty, value)
            }
            _ if is_trivial => Ok(()),
            arguments => {
                let body = self.body(construct.constructor)?;
                let parameters = self.pass(&body, arguments)?;
                let class = self.program().types.class(ty).ok_or(self.refuse(Reason::WRONG_TYPE))?;
                self.while_unfinished(address, class, |this| {
                    this.invoke(construct.constructor, &body, Some(address), parameters, None)
                })
                .map(drop)
            }
        }
    }

    /// An object gets its vptrs only if its value is a `Record`, even where it has nothing else to hold.
    fn mark_constructed(&mut self, address: Address, ty: Type) -> Result<()> {
        let class = self.program().types.class(ty).map(|class| &self.program()[class]);
        let Some(class) = class.filter(|class| class.is(ClassProperties::DYNAMIC)) else { return Ok(()) };
        let (bases, fields) = (class.bases.len(), class.fields.len());
        let value = self.part_mut(address, ty)?;
        if matches!(value, Value::Zero | Value::Uninitialized) {
            *value = Value::Record { bases: vec![value.clone(); bases], fields: vec![value.clone(); fields] };
        }
        Ok(())
    }

    fn assign_trivially(&mut self, object: &Expr, arguments: &[Expr]) -> Result<Scalar> {
        let [source] = arguments else { return self.fail(Reason::WRONG_TYPE) };
        let source = self.locate(source, Purpose::Read)?;
        let value = self.copy_of(source, object.ty)?;
        let target = self.locate(object, Purpose::Assign)?;
        self.overwrite(target, object.ty, value)?;
        Ok(Scalar::Pointer(target))
    }
}
