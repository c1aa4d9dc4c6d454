//! The constraints of the user's templates as text, for the views to quote beside an instance.

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn note_constraints(&mut self) {
        for (template, _) in self.program.templates.iter().filter(|(_, template)| template.span.is_users()) {
            let Some(syntax) = self.templates[template].declarations.first() else { continue };
            let concepts = syntax.parameters.iter().filter_map(|parameter| Some(parameter.concept?.span));
            let clauses = syntax.parameters.iter().filter_map(|parameter| parameter.constraint);
            let clauses = clauses.chain(syntax.trailing_constraint().map(|(_, clause)| clause));
            let spans = concepts.chain(clauses.map(|clause| self.span_of(clause)));
            let texts = spans.map(|span| self.program.sources.quotation(span)).collect();
            self.program.remarks.constraints.insert(template, texts);
        }
    }
}
