//! Makes a run fit for a page. Long output loses its middle, since what went wrong is usually at the end.

use glassc_views::page::Run;

const KEPT_AT_EACH_END: usize = 100_000;
const LAST_STEPS: [&[u8]; 3] = [br#"{"event":"end""#, br#"{"event":"crash""#, br#"{"event":"fault""#];
/// The last key of a step.
const OUTPUT_KEY: &str = ",\"output\":";

pub fn abridge(run: &mut Run) {
    // A program that was killed may have left half a step.
    run.steps.truncate(run.steps.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1));
    let last = run.steps.rsplit(|&byte| byte == b'\n').nth(1).unwrap_or_default();
    if LAST_STEPS.iter().any(|it| last.starts_with(it)) {
        // That step tells the cause, where the ending can only list the usual ones.
        run.ending.truncate(run.ending.find(": ").unwrap_or(run.ending.len()));
    } else {
        run.notices.push("The program left no time to record its end, so a long run's last steps are missing.".into());
    }
    let middle = KEPT_AT_EACH_END..run.output.len().saturating_sub(KEPT_AT_EACH_END);
    if middle.is_empty() {
        return;
    }
    let mark = format!("\n[{} bytes are left out]\n", middle.len());
    let shift = |position: usize| match position {
        _ if position <= middle.start => position,
        _ => position.max(middle.end) - middle.len() + mark.len(),
    };
    let renumber = |step: &str| {
        let (rest, position) = step.strip_suffix('}')?.rsplit_once(OUTPUT_KEY)?;
        Some(format!("{rest}{OUTPUT_KEY}{}}}\n", shift(position.parse().ok()?)))
    };
    let steps = String::from_utf8_lossy(&run.steps);
    let steps: String = steps.lines().map(|step| renumber(step).unwrap_or_else(|| format!("{step}\n"))).collect();
    run.steps = steps.into_bytes();
    run.typed.iter_mut().for_each(|range| *range = shift(range.start)..shift(range.end));
    run.notices.push(format!("The output is cut: {} bytes of its middle are left out.", middle.len()));
    run.output.splice(middle.clone(), mark.bytes());
}
