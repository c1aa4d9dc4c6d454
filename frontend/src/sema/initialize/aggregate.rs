//! Aggregate initialisation, with brace elision and designators [dcl.init.aggr].

use std::iter::Peekable;

use crate::sema::prelude::*;

type Items = Peekable<std::vec::IntoIter<Operand>>;

impl Sema<'_> {
    pub(in crate::sema) fn aggregate(&mut self, ty: Type, items: Vec<Operand>, span: Span) -> Result<Expr> {
        let is_designated = |item: &Operand| matches!(item, Operand::Designated(..));
        if let Some(other) = items.iter().find(|item| is_designated(item) != is_designated(&items[0]))
            && self.options.standard >= 2020
            && span.is_users()
        {
            fail!(self, other.span(), "either all the initialisers of a list name their members, or none does");
        }
        let mut items = items.into_iter().peekable();
        let value = self.aggregate_from(ty, &mut items, span)?;
        match items.next() {
            None => Ok(value),
            Some(Operand::Designated(name, _)) => fail!(
                self,
                name.span,
                "'{}' has no member '{}' after those already initialised",
                self.show(ty),
                self.show(name.name)
            ),
            Some(extra) => fail!(self, extra.span(), "there are too many initialisers for '{}'", self.show(ty)),
        }
    }

    /// As with braces, but values may narrow, no braces are elided, and the rest is value-initialised.
    pub(super) fn parenthesized_aggregate(
        &mut self,
        class: ClassId,
        operands: Vec<Operand>,
        span: Span,
    ) -> Result<Expr> {
        let (Class { ty, bases, mut fields, .. }, mut operands) = (self.program[class].clone(), operands.into_iter());
        fields.retain(|&field| !self.is_padding_field(field));
        fields.truncate(if self.program[class].is_union() { 1 } else { fields.len() });
        let mut part = |sema: &mut Self, ty, field: Option<FieldId>| {
            sema.use_destructor(ty, span)?;
            match (operands.next(), field.filter(|field| sema.declarations.field_defaults.contains_key(field))) {
                (Some(operand), _) => sema.copy_initialize(ty, operand),
                (None, Some(field)) => sema.aggregate_default(field, span),
                (None, None) => sema.initialize(ty, Init::Direct(Vec::new()), span)?.ok_or(Failed),
            }
        };
        let bases = bases.iter().map(|base| part(self, self.program[base.class].ty, None)).collect::<Result<_>>()?;
        let fields = fields
            .into_iter()
            .map(|field| Ok((field, part(self, self.program[field].ty, Some(field))?)))
            .collect::<Result<_>>()?;
        if let Some(extra) = operands.next() {
            fail!(self, extra.span(), "there are too many initialisers for '{}'", self.show(ty));
        }
        Ok(Expr::prvalue(ExprKind::Aggregate { bases, fields }, ty, span))
    }

    /// Takes as many items as the aggregate needs.
    fn aggregate_from(&mut self, ty: Type, items: &mut Items, span: Span) -> Result<Expr> {
        match self.kind(ty) {
            TypeKind::Array { element, bound } => self.array_from(ty, (element, bound), items, span),
            TypeKind::Class(class) => self.class_from(class, items, span),
            _ => Err(Failed),
        }
    }

    fn array_from(
        &mut self,
        mut ty: Type,
        (element, bound): (Type, Bound),
        items: &mut Items,
        span: Span,
    ) -> Result<Expr> {
        self.require_complete(element, span)?;
        self.use_destructor(element, span)?;
        let limit = if let Bound::Fixed(length) = bound { length } else { u64::MAX };
        let mut elements = Vec::new();
        while (elements.len() as u64) < limit
            && items.peek().is_some_and(|item| !matches!(item, Operand::Designated(..)))
        {
            let before = items.len();
            elements.push(self.part_from(element, items, span)?);
            if items.len() == before {
                break;
            }
        }
        let count = elements.len() as u64;
        if bound == Bound::Unknown {
            ty = self.program.types.array(element, count);
        }
        let filler = (bound != Bound::Unknown && count < limit)
            .then(|| self.empty_part(element, span))
            .transpose()?
            .map(Box::new);
        Ok(Expr::prvalue(ExprKind::Array { elements, filler }, ty, span))
    }

    fn class_from(&mut self, class: ClassId, items: &mut Items, span: Span) -> Result<Expr> {
        let mut bases = Vec::new();
        for base in self.program[class].bases.clone() {
            self.use_class_destructor(base.class, None, span)?;
            bases.push(self.part_from(self.program[base.class].ty, items, span)?);
        }
        let mut members: Vec<_> =
            self.program[class].fields.iter().copied().filter(|&field| !self.is_padding_field(field)).collect();
        if self.program[class].is_union() {
            let is_chosen = |&field: &FieldId| match items.peek() {
                Some(Operand::Designated(name, _)) => self.is_or_holds(field, name.name),
                Some(_) => true,
                None => self.declarations.field_defaults.contains_key(&field),
            };
            members = members.iter().copied().find(is_chosen).or(members.first().copied()).into_iter().collect();
        }
        let mut fields = Vec::new();
        for field in members {
            fields.extend(self.field_from(field, items, span)?.map(|value| (field, value)));
        }
        Ok(Expr::prvalue(ExprKind::Aggregate { bases, fields }, self.program[class].ty, span))
    }

    fn is_or_holds(&self, field: FieldId, name: Name) -> bool {
        match self.anonymous_class(field) {
            Some(inner) => self.program[inner].fields.iter().any(|&field| self.is_or_holds(field, name)),
            None => self.program[field].name == name,
        }
    }

    fn field_from(&mut self, field: FieldId, items: &mut Items, span: Span) -> Result<Option<Expr>> {
        let Field { name, ty, .. } = self.program[field];
        let is_flexible = self.program.types.is_unbounded_array(ty);
        if self.anonymous_class(field).is_none() {
            self.use_destructor(ty, span)?;
        }
        let is_given = match items.peek() {
            Some(Operand::Designated(designator, _)) => self.is_or_holds(field, designator.name),
            item => item.is_some(),
        };
        match items.next_if(|item| matches!(item, Operand::Designated(designator, _) if designator.name == name)) {
            _ if is_flexible && !is_given => Ok(None),
            _ if is_flexible && self.declarations.open_flexible_member.take() != Some(field) => {
                fail!(
                    self,
                    span,
                    "a flexible array member can be initialised only in a static variable of its own class"
                )
            }
            Some(Operand::Designated(_, value)) => self.list_element(ty, *value).map(Some),
            _ if is_given && matches!(items.peek(), Some(Operand::Designated(..))) => {
                self.aggregate_from(ty, items, span).map(Some)
            }
            _ if is_given => self.part_from(ty, items, span).map(Some),
            _ if self.declarations.field_defaults.contains_key(&field) => self.aggregate_default(field, span).map(Some),
            _ if self.program.types.is_reference(ty) => {
                fail!(self, span, "the reference member '{}' needs an initialiser", self.show(field))
            }
            _ => self.empty_part(ty, span).map(Some),
        }
    }

    fn aggregate_default(&mut self, field: FieldId, list: Span) -> Result<Expr> {
        let closing_bracket = Span { start: list.end.saturating_sub(1).max(list.start), ..list };
        let (value, observed) = self.observe(|sema| sema.default_member_initializer(field, closing_bracket));
        self.observed.may_throw |= observed.may_throw;
        let value = value?;
        let (ty, category, span) = (value.ty, value.category, value.span);
        Ok(if observed.uses_this {
            Expr { kind: ExprKind::MemberDefault(Box::new(value)), ty, category, span }
        } else {
            value
        })
    }

    /// One base, member or element: from the next item or, if its braces are elided, from several.
    pub(in crate::sema) fn part_from(&mut self, ty: Type, items: &mut Items, span: Span) -> Result<Expr> {
        let takes_item = match (items.peek(), self.kind(ty)) {
            (None | Some(Operand::Designated(..)), _) => return self.empty_part(ty, span),
            (Some(Operand::List(..)), _) => true,
            (Some(item), TypeKind::Array { .. }) => {
                matches!(item, Operand::Value(value) if self.is_string_for(ty, value))
            }
            (Some(item), TypeKind::Class(class)) if self.program[class].is(ClassProperties::AGGREGATE) => {
                (self.program[class].fields.is_empty() && self.program[class].bases.is_empty())
                    || self.is_convertible(item, ty)
            }
            (Some(Operand::Value(first)), TypeKind::Vector { length, .. }) if self.is_number(first.ty) => {
                let lanes = items.by_ref().take(length as usize).collect();
                return self.lanes_from_list(ty, lanes, span);
            }
            _ => true,
        };
        match items.next_if(|_| takes_item) {
            Some(item) => self.list_element(ty, item),
            None => self.aggregate_from(ty, items, span),
        }
    }

    pub(in crate::sema) fn empty_part(&mut self, ty: Type, span: Span) -> Result<Expr> {
        self.copy_initialize(ty, Operand::List(Vec::new(), span))
    }
}
