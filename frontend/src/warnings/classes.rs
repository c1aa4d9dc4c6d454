//! Traps in how a class is declared.

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::program::*;

impl Checker<'_> {
    /// A function with the name of a base's virtual one, but other parameters, hides it and overrides nothing.
    pub(super) fn hidden_virtual(&mut self, class: ClassId, method: FunctionId) {
        let (program, function) = (self.program, &self.program[method]);
        let can_hide = matches!(function.name, FunctionName::Identifier(_) | FunctionName::Operator(_))
            && function.special.is_none();
        if !can_hide || !function.overrides.is_empty() || program.using_declarations.contains(&(class, function.name)) {
            return;
        }
        let namesakes = |class: ClassId| {
            program[class].methods.iter().copied().filter(|&other| program[other].name == function.name)
        };
        let is_overridden = |hidden: FunctionId| namesakes(class).any(|own| program[own].overrides.contains(&hidden));
        let mut bases: Vec<_> = program[class].bases.iter().map(|base| base.class).collect();
        let mut next = 0;
        while let Some(&base) = bases.get(next) {
            next += 1;
            if let Some(hidden) =
                namesakes(base).find(|&other| program[other].is(FunctionProperties::VIRTUAL) && !is_overridden(other))
            {
                let message = format!(
                    "'{}' hides the virtual '{}', and does not override it",
                    program.function_text(method),
                    program.function_text(hidden)
                );
                let help = "to override it, match its parameters and 'const', and write 'override'";
                return self.warn(
                    Diagnostic::warning("overloaded-virtual", function.span, message)
                        .note(program[hidden].span, "the hidden function")
                        .help(help),
                );
            }
            if program[base].is(ClassProperties::POLYMORPHIC) && namesakes(base).next().is_none() {
                let further: Vec<_> =
                    program[base].bases.iter().map(|base| base.class).filter(|base| !bases.contains(base)).collect();
                bases.extend(further);
            }
        }
    }

    pub(super) fn initializer_order(&mut self, body: &Body) {
        let written: Vec<_> = body.initializers.iter().filter(|initializer| initializer.is_written()).collect();
        let Some(&[first, second]) = written.array_windows().find(|[first, second]| first.position > second.position)
        else {
            return;
        };
        let [earlier, later] = [first, second].map(|initializer| match &initializer.target {
            Subobject::Base(base) | Subobject::VirtualBase(base) => self.program.class_text(*base),
            Subobject::Field(chain) => {
                chain.last().map_or("", |&field| self.program.names.text(self.program[field].name)).to_owned()
            }
            Subobject::Delegate => String::new(),
        });
        let warning = Diagnostic::warning(
            "reorder",
            second.value.span,
            format!("'{later}' is initialised after '{earlier}', though it is written first"),
        );
        self.warn(warning.help("bases and members are initialised in the order of their declaration"));
    }
}
