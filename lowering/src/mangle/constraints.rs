//! The constraints of functions, which GCC has written into symbols since release 14 [ABI 5.1.5].
//!
//! ```text
//! template <Number T> T twice(T);                   _Z5twiceITk6NumberiET_S0_
//! template <class T> T half(T) requires Number<T>;  _Z4halfIiET_S0_Q6NumberIS0_E
//! ```

use glassc_frontend::program::{ClassId, Constraints, FunctionId, Instance, TemplateArgument, Type};

use super::Mangler;
use super::names::Entity;

impl Mangler<'_> {
    pub(super) fn befriender(&self, function: FunctionId) -> Option<ClassId> {
        self.program.constraints.get(&function)?.befriender
    }

    /// Before an argument stands the declaration of its parameter, if the argument does not imply that.
    pub(super) fn constrained_arguments(&mut self, instance: Instance, constraints: &Constraints) {
        let program = self.program;
        self.mark("I", "template arguments");
        for (index, &argument) in program.types[instance.arguments].iter().enumerate() {
            let concept = constraints.parameters.get(index).copied().flatten();
            let value_type = program[instance.template].value_types.get(index).copied().flatten();
            let is_declared = concept.is_some() || value_type == Some(Type::AUTO);
            self.mark_if(is_declared && matches!(argument, TemplateArgument::Pack(_)), "Tp", "for a pack of");
            match (value_type, concept) {
                (None, Some(_)) => self.mark("Tk", "for a type that satisfies"),
                (Some(_), Some(_)) => self.mark("TnDk", "for a value whose type satisfies"),
                (_, None) => self.mark_if(is_declared, "TnDa", "for an 'auto' value"),
            }
            self.operands(concept.as_slice());
            self.template_argument(argument);
        }
        let outer = self.enter_parameters(&program.types[instance.arguments]);
        self.clause(constraints.head);
        (self.packs, self.templates) = outer;
        self.end();
    }

    pub(super) fn trailing_constraint(&mut self, function: FunctionId) {
        self.depth += 1;
        self.clause(self.program.constraints.get(&function).and_then(|constraints| constraints.trailing));
        self.depth -= 1;
    }

    fn clause(&mut self, clause: Option<TemplateArgument>) {
        self.mark_if(clause.is_some(), "Q", "requires");
        self.operands(clause.as_slice());
    }

    pub(super) fn type_constraint(&mut self, operands: &[TemplateArgument]) {
        let [TemplateArgument::Template(concept), TemplateArgument::Pack(arguments)] = *operands else { return };
        self.name(Entity::Template(concept));
        if !self.program.types[arguments].is_empty() {
            self.template_arguments(arguments);
        }
    }

    pub(super) fn requires_expression(&mut self, operands: &[TemplateArgument]) {
        let [TemplateArgument::Pack(parameters), ref requirements @ ..] = *operands else { return };
        match &*self.program.types[parameters] {
            [] => self.mark("rq", "requires-expression"),
            parameters => {
                self.mark("rQ", "requires-expression on");
                self.operands(parameters);
                self.mark("_", "end of its parameters");
            }
        }
        self.operands(requirements);
        self.end();
    }

    pub(super) fn requirement(&mut self, is_noexcept: bool, operands: &[TemplateArgument]) {
        let (subject, concept) = operands.split_at(1);
        self.mark(if matches!(subject, [TemplateArgument::Type(_)]) { "T" } else { "X" }, "needs");
        self.operands(subject);
        self.mark_if(is_noexcept, "N", "noexcept");
        self.mark_if(!concept.is_empty(), "R", "whose type satisfies");
        self.operands(concept);
    }
}
