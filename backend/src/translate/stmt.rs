//! Statements.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Switch;
use glassc_lowering::ir::{Expr, LabelId, LocalId, Loop, Span, Stmt, StmtKind};

use super::Translator;
use super::place::Storage;
use crate::source_map::Notes;

/// The fewest cases, and the greatest distance between two, that are worth a jump table.
const TABLE_MINIMUM: usize = 5;
const WIDEST_GAP: u128 = 8;

/// The targets of the enclosing loops and switches, innermost last.
#[derive(Default)]
pub(super) struct Jumps {
    breaks: Vec<Block>,
    continues: Vec<Block>,
    switches: Vec<Cases>,
}

#[derive(Default)]
struct Cases {
    ranges: Vec<(i128, i128, Block)>,
    default: Option<Block>,
}

impl<'a> Translator<'_, 'a> {
    pub(super) fn block(&mut self, block: &'a [Stmt]) {
        let declares =
            |stmt: &Stmt| matches!(stmt.kind, StmtKind::Declare(local, _) if !self.body.locals[local].synthetic);
        if self.notes.is_none() || !block.iter().any(declares) {
            return self.statements(block);
        }
        self.notes.iter_mut().for_each(Notes::open_scope);
        self.statements(block);
        self.notes.iter_mut().for_each(Notes::close_scope);
    }

    pub(super) fn statements(&mut self, block: &'a [Stmt]) {
        block.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        self.locate(stmt.span);
        match &stmt.kind {
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { condition, then, otherwise } if otherwise.is_empty() => self.only_if(condition, then),
            StmtKind::If { condition, then, otherwise } => {
                self.either(condition, |this| this.block(then), |this| this.block(otherwise));
            }
            StmtKind::Loop(repeat) => self.repeat(repeat, stmt.span),
            StmtKind::Switch { value, body } => self.switch(value, body, stmt.span),
            StmtKind::Case { low, high } => {
                let block = self.case_block();
                innermost(&mut self.jumps.switches).ranges.push((*low, *high, block));
            }
            StmtKind::Default => {
                let block = self.case_block();
                innermost(&mut self.jumps.switches).default = Some(block);
            }
            StmtKind::Label(label) => {
                let block = self.label(*label);
                self.fall_into(block);
            }
            StmtKind::Cleanup(cleanup) => self.declare_cleanup(cleanup),
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Declare(local, None) if self.keeps_in_memory(*local) => drop(self.storage(*local)),
            // The statements above may be entered from elsewhere. Those below are skipped when control cannot get here.
            _ if self.emit.is_unreachable() => {}
            StmtKind::Declare(_, None) | StmtKind::Note => {}
            StmtKind::Declare(local, Some(value)) => self.declare(*local, value),
            StmtKind::Expr(expr) => self.effects(expr),
            StmtKind::Break => self.leave_for(|this| *innermost(&mut this.jumps.breaks)),
            StmtKind::Continue => self.leave_for(|this| *innermost(&mut this.jumps.continues)),
            StmtKind::Goto(label) => self.leave_for(|this| this.label(*label)),
            StmtKind::Return(value) => {
                self.leave_function(value.as_ref());
                self.emit.begin_unreachable();
            }
        }
    }

    /// Marks the code that follows as coming from this place in the source.
    pub(super) fn locate(&mut self, span: Span) {
        if let Some(notes) = self.notes.as_mut().filter(|_| !span.is_nowhere()) {
            self.emit.set_srcloc(notes.position(span));
        }
    }

    fn declare(&mut self, local: LocalId, value: &'a Expr) {
        if !self.types.is_aggregate(self.body.locals[local].ty) {
            let value = self.scalar(value);
            self.bind(local, value);
        } else if let Storage::Memory(address) = self.storage(local) {
            self.initialize(address, value);
        }
    }

    fn label(&mut self, label: LabelId) -> Block {
        *self.labels[label].get_or_insert_with(|| self.emit.new_block())
    }

    fn leave_for(&mut self, target: impl FnOnce(&mut Self) -> Block) {
        let target = target(self);
        self.emit.jump(target, &[]);
        self.emit.begin_unreachable();
    }

    /// Continues in a block to which more jumps may yet be made.
    fn fall_into(&mut self, block: Block) {
        self.emit.jump(block, &[]);
        self.emit.switch_to_block(block);
    }

    fn only_if(&mut self, condition: &'a Expr, body: &'a [Stmt]) {
        let [then, after] = [(); 2].map(|()| self.emit.new_block());
        self.branch(condition, then, after);
        self.emit.enter(then);
        self.block(body);
        self.emit.jump(after, &[]);
        self.emit.enter(after);
    }

    /// Optimised code repeats the test at the bottom, which saves a jump in each round.
    fn repeat(&mut self, repeat: &'a Loop, span: Span) {
        let [head, step, after] = [(); 3].map(|()| self.emit.new_block());
        let first_test = repeat.condition.as_ref().filter(|_| repeat.test_first);
        let mut last_test = repeat.condition.as_ref();
        match first_test {
            None => self.fall_into(head),
            Some(condition) if self.unit.options.optimize => {
                self.branch(condition, head, after);
                self.emit.switch_to_block(head);
            }
            Some(condition) => {
                let body = self.emit.new_block();
                self.fall_into(head);
                self.branch(condition, body, after);
                self.emit.enter(body);
                last_test = None;
            }
        }

        self.jumps.breaks.push(after);
        self.jumps.continues.push(step);
        self.block(&repeat.body);
        self.jumps.continues.pop();
        self.emit.jump(step, &[]);
        self.emit.enter(step);
        self.block(&repeat.step);
        self.jumps.breaks.pop();

        self.locate(span);
        match last_test {
            Some(condition) => self.branch(condition, head, after),
            None => self.emit.jump(head, &[]),
        }
        self.emit.seal_block(head);
        self.emit.enter(after);
    }

    /// The cases are known only after the body, so the choice among them is emitted last.
    fn switch(&mut self, value: &'a Expr, body: &'a [Stmt], span: Span) {
        let [choice, after] = [(); 2].map(|()| self.emit.new_block());
        let value = self.scalar(value);
        self.leave_for(|_| choice);

        self.jumps.breaks.push(after);
        self.jumps.switches.push(Cases::default());
        self.block(body);
        let cases = self.jumps.switches.pop().unwrap_or_default();
        self.jumps.breaks.pop();
        self.emit.jump(after, &[]);

        self.emit.enter(choice);
        self.locate(span);
        self.choose(value, &cases.ranges, cases.default.unwrap_or(after));
        for block in cases.ranges.iter().map(|case| case.2).chain(cases.default) {
            self.emit.seal_block(block);
        }
        self.emit.enter(after);
    }

    fn case_block(&mut self) -> Block {
        let block = self.emit.new_block();
        self.fall_into(block);
        block
    }

    fn leave_if(&mut self, condition: Value, target: Block) {
        let next = self.emit.new_block();
        self.emit.branch(condition, target, next);
        self.emit.enter(next);
    }

    fn choose(&mut self, value: Value, cases: &[(i128, i128, Block)], default: Block) {
        let ty = self.emit.type_of(value);
        let mut switch = Switch::new();
        for &(low, high, block) in cases {
            if low == high && cases.len() < TABLE_MINIMUM {
                let key = self.emit.integer(ty, low);
                let is_key = self.emit.ins().icmp(IntCC::Equal, value, key);
                self.leave_if(is_key, block);
                continue;
            }
            if low == high {
                switch.set_entry(low as u128 & (u128::MAX >> (128 - ty.bits())), block);
                continue;
            }
            let [low, width] = [low, high.wrapping_sub(low)].map(|bound| self.emit.integer(ty, bound));
            let distance = self.emit.ins().isub(value, low);
            let is_within = self.emit.ins().icmp(IntCC::UnsignedLessThanOrEqual, distance, width);
            self.leave_if(is_within, block);
        }
        // Cranelift makes a jump table only of consecutive cases, so small gaps are filled.
        let mut keys: Vec<u128> = switch.entries().keys().copied().collect();
        keys.sort_unstable();
        for pair in keys.windows(2).filter(|pair| keys.len() >= TABLE_MINIMUM && pair[1] - pair[0] <= WIDEST_GAP) {
            (pair[0] + 1..pair[1]).for_each(|key| switch.set_entry(key, default));
        }
        switch.emit(&mut self.emit, value, default);
    }
}

fn innermost<T>(enclosing: &mut [T]) -> &mut T {
    enclosing.last_mut().expect("the frontend has checked that the statement is enclosed")
}
