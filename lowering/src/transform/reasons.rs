//! The reasons for what analysis has chosen: an instance, a conversion, a branch, a copy where a move was asked for.
//!
//! They take work to word, so only a view gets them.

use glassc_frontend::operator::Operator;
use glassc_frontend::program::{
    self as cpp, Conversion, ExprKind as Kind, FunctionName, Owner, Remark, SpecialMember, VariableRole,
};

use super::builder::Builder;
use crate::ir::{Reason, Span, Stmt, StmtKind};

impl Builder<'_, '_> {
    pub fn is_for_view(&self) -> bool {
        self.unit.options.is_for_view
    }

    pub fn explain_function(&mut self, function: cpp::FunctionId) {
        if !self.is_for_view() {
            return;
        }
        let program = self.program;
        let classes = std::iter::successors(program[function].class(), |&class| match program[class].owner {
            Owner::Class(outer) => Some(outer),
            Owner::Namespace(_) | Owner::Function(_) => None,
        });
        let mut instances: Vec<_> =
            program[function].instance.into_iter().chain(classes.filter_map(|it| program[it].instance)).collect();
        instances.retain(|instance| program[instance.template].span.is_users());
        instances.reverse();
        let bindings: Vec<_> = instances.iter().flat_map(|&instance| self.bindings(instance)).collect();
        let constraints = program[function].instance.and_then(|it| program.remarks.constraints.get(&it.template));
        let is_call = program[function].name == FunctionName::Operator(Operator::Call);
        let reasons = [
            (is_call && program.is_in_closure(function)).then_some(Reason::LambdaBody),
            (is_call && program[function].span.is_system()).then_some(Reason::LibraryFunctionObject),
            (!bindings.is_empty()).then(|| Reason::Instance(bindings.join(", "))),
            constraints.filter(|all| !all.is_empty()).map(|all| Reason::Satisfies(all.join(" and "))),
            self.frame.result.as_ref().map(|_| Reason::ResultParameter),
        ];
        let known = &mut self.unit.module.functions[self.function].reasons;
        let new: Vec<_> = reasons.into_iter().flatten().filter(|reason| !known.contains(reason)).collect();
        known.extend(new);
    }

    /// `T = int&`, for each parameter.
    fn bindings(&self, instance: cpp::Instance) -> Vec<String> {
        let program = self.program;
        let names = program[instance.template].parameter_names.iter().map(|&name| program.names.text(name));
        let binding = |(name, &argument): (&str, &cpp::TemplateArgument)| {
            let (name, value) = (if name.is_empty() { "auto" } else { name }, program.argument_text(argument));
            match argument {
                cpp::TemplateArgument::Pack(_) => format!("{name} = {{{value}}}"),
                _ => format!("{name} = {value}"),
            }
        };
        names.zip(program.types[instance.arguments].iter()).map(binding).collect()
    }

    /// For a call or a construction whose arguments have been lowered.
    pub fn explain_call(&mut self, callee: cpp::FunctionId, arguments: &[cpp::Expr], span: Span) {
        if !self.is_for_view() || !span.is_users() {
            return;
        }
        let program = self.program;
        self.explain_casts(callee, arguments);
        self.explain_copy(callee, arguments);
        if let [cpp::Expr { kind: Kind::Convert(Conversion::ToBase(path), _), .. }] = arguments
            && program[callee].special.is_some()
            && !self.is_special_member()
        {
            let base = self.unit.record(path.base());
            self.because(Reason::Sliced(base));
        }
        if let Some(types) = self.converted_types(callee, arguments)
            && program.remarks.has(span, Remark::Converted(callee))
        {
            self.because(Reason::Converted(Box::new(types.map(|ty| program.type_text(ty.unqualified())))));
        }
        if let FunctionName::Operator(operator) = program[callee].name
            && program.remarks.has(span, Remark::Rewritten(callee))
            && arguments.iter().all(|operand| operand.span != span)
        {
            self.because(Reason::Rewritten(program.sources.quotation(span), operator.text()));
        }
    }

    /// What each `std::move` and `std::forward` among the arguments comes to.
    fn explain_casts(&mut self, callee: cpp::FunctionId, arguments: &[cpp::Expr]) {
        let program = self.program;
        let unmoved: Vec<_> = program.unmoved_arguments(callee, arguments).collect();
        for (argument, &parameter) in arguments.iter().zip(program.signature(callee).parameters.iter()) {
            if let Some(operand) = program.moved_operand(argument) {
                let text = program.sources.quotation(operand.span);
                self.because(match unmoved.iter().find(|(it, _)| it.span == operand.span) {
                    Some(&(_, cause)) => {
                        let class = program.type_text(operand.ty.unqualified());
                        Reason::Unmoved(Box::new([text, class, program.function_name_text(callee)]), cause)
                    }
                    None => Reason::Moved(text),
                });
            } else if program.types.is_reference(parameter) && program.remarks.has(argument.span, Remark::Forward) {
                let mut layers = std::iter::successors(Some(argument), |layer| match &layer.kind {
                    Kind::Convert(_, inner) => Some(inner),
                    _ => None,
                });
                let is_rvalue = layers.any(|layer| layer.category != cpp::Category::Lvalue);
                self.because(Reason::Forwarded { is_rvalue });
            }
        }
    }

    /// Says why a variable is copied where its class also offers a move.
    fn explain_copy(&mut self, callee: cpp::FunctionId, arguments: &[cpp::Expr]) {
        let program = self.program;
        let moving = match program[callee].special {
            Some(SpecialMember::CopyConstructor) => SpecialMember::MoveConstructor,
            Some(SpecialMember::CopyAssignment) => SpecialMember::MoveAssignment,
            _ => return,
        };
        let is_move = |&method: &cpp::FunctionId| {
            program[method].special == Some(moving) && !program[method].is(cpp::FunctionProperties::DELETED)
        };
        if let ([source], Some(class)) = (arguments, program[callee].class())
            && let Kind::Variable(variable) = source.unconverted().kind
            && source.unconverted().ty.unqualified() == program[class].ty
            && program.moved_operand(source).is_none()
            && !program.remarks.has(source.span, Remark::Forward)
            && !self.is_special_member()
            && program[class].methods.iter().any(is_move)
        {
            self.because(Reason::CopiedLvalue(program.variable_text(variable)));
        }
    }

    /// Those copy their bases one by one on purpose.
    fn is_special_member(&self) -> bool {
        self.unit.module.links.functions[self.function].is_some_and(|own| self.program[own].special.is_some())
    }

    /// From what to what a function would convert, if it makes an object.
    fn converted_types(&self, callee: cpp::FunctionId, arguments: &[cpp::Expr]) -> Option<[cpp::Type; 2]> {
        let (program, function) = (self.program, &self.program[callee]);
        let own = program[function.class()?].ty;
        match function.name {
            FunctionName::Constructor if function.special.is_none() => Some([arguments.first()?.ty, own]),
            FunctionName::Conversion(ty) => program.types.class(ty).map(|_| [own, ty]),
            _ => None,
        }
    }

    /// Why a variable is there, or is declared as it is.
    pub fn reason_for_variable(&self, id: cpp::VariableId) -> Option<Reason> {
        let (program, variable) = (self.program, &self.program[id]);
        Some(match program.remarks.roles.get(&id).filter(|_| self.is_for_view())? {
            VariableRole::Range => Reason::Range,
            VariableRole::Begin => Reason::RangeBegin,
            VariableRole::End => Reason::RangeEnd,
            VariableRole::Element => Reason::RangeElement { is_copy: !program.types.is_reference(variable.ty) },
            VariableRole::Whole => Reason::BoundWhole,
            VariableRole::Order => Reason::MemberOrder,
            VariableRole::Part => Reason::BoundPart(program.names.text(variable.name).to_owned()),
        })
    }

    pub fn reason_for_lambda(&self, value: &cpp::Expr) -> Option<Reason> {
        let class = self.program.types.class(value.ty).filter(|_| matches!(value.kind, Kind::Aggregate { .. }))?;
        self.program[class].closure.map(|_| Reason::Closure)
    }

    pub fn temporary_name(&self, value: &cpp::Expr, reason: &Reason) -> &'static str {
        match reason {
            Reason::ArgumentTemporary => "argument",
            _ if self.reason_for_lambda(value).is_some() => "closure",
            _ => "temporary",
        }
    }

    /// The library's are format strings, which need no word.
    pub fn explain_constant_result(&mut self, ty: cpp::Type) {
        if self.program[self.class_of(ty)].span.is_users() {
            self.because(Reason::ConstantResult);
        }
    }

    /// For the `try` that has just been lowered.
    pub fn explain_handlers(&mut self, handlers: &[cpp::Handler]) {
        let mut abandons = false;
        let first = handlers.first().and_then(|handler| handler.body.first());
        if let Some(first) = first.filter(|_| self.is_for_view() && self.frame.coroutine.is_some()) {
            first.walk(&mut |node| {
                abandons |= matches!(node, cpp::Node::Expr(cpp::Expr { kind: Kind::Builtin(step, _), .. })
                    if *step == cpp::Builtin::Coroutine(cpp::CoroutineStep::Abandon));
            });
        }
        if let Some(attempt) = self.block.last_mut().filter(|_| abandons) {
            attempt.reasons.push(Reason::PromiseHandlesExceptions);
        }
    }

    pub fn explain_constant_condition(&mut self, value: &cpp::Expr) {
        if let Kind::Integer(holds) = value.kind
            && self.is_for_view()
            && self.program.remarks.has(value.span, Remark::ConstantCondition)
        {
            self.because(Reason::ConstantCondition(self.program.sources.quotation(value.span), holds != 0));
            self.emit(StmtKind::Note);
        }
    }

    /// For an empty object of the library's that the user's code never mentions.
    pub fn reason_for_unwritten(&self, value: &cpp::Expr) -> Option<Reason> {
        let program = self.program;
        let class = program.types.class(value.ty).filter(|_| self.is_for_view() && self.span.is_users())?;
        if !program[class].span.is_system() || !program.layout(class).is_empty {
            return None;
        }
        let is_zero = |argument: &cpp::Expr| matches!(argument.unconverted().kind, Kind::Zero | Kind::Integer(0));
        match &value.unconverted().kind {
            _ if value.span.is_system() => Some(Reason::LibraryDefault),
            Kind::Construct(construct) if matches!(&construct.arguments[..], [only] if is_zero(only)) => {
                program.is_private(class).then_some(Reason::LiteralZero)
            }
            _ => None,
        }
    }

    /// Gives the first temporary that `lower` makes a telling name and reason.
    pub fn naming_temporary<T>(&mut self, name: &str, reason: Reason, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (start, first) = (self.block.len(), self.body.locals.next_key());
        let lowered = lower(self);
        let declares_it = |stmt: &&mut Stmt| matches!(stmt.kind, StmtKind::Declare(local, _) if local == first);
        let mut reasons = self.block[start..].iter_mut().filter(declares_it).flat_map(|stmt| &mut stmt.reasons);
        if let Some(vague) = reasons.find(|known| matches!(known, Reason::Temporary | Reason::ExtendedTemporary)) {
            (*vague, self.body.locals[first].name) = (reason, name.to_owned());
        }
        lowered
    }
}
