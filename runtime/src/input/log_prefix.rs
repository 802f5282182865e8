//! What dmesg, journalctl, syslog, logcat and CI runners put before a line.
//!
//! Each function here takes a line, and gives what follows the prefix that it is named for.

/// How far into a line its prefixes can reach.
const MAX_PREFIX: usize = 256;
/// The tags of drivers, and of their log levels.
const TAGS: [&str; 10] =
    ["amdgpu:", "radeon:", "i915:", "xe:", "radv:", "MESA:", "MESA-INTEL:", "[drm]", "*ERROR*", "[amdgpu]"];

/// The line without its prefixes. One log can quote another, so there may be several.
pub(super) fn strip(line: &str) -> &str {
    let head = &line[..line.floor_char_boundary(MAX_PREFIX)];
    // Every prefix has one of these, and most rows of values have none.
    if !head.bytes().any(|byte| matches!(byte, b':' | b']' | b';' | b'*' | b'>')) {
        return line;
    }
    let mut left = head;
    while let Some(rest) = prefix(left) {
        left = rest.trim_start();
    }
    line[head.len() - left.len()..].trim_start()
}

fn prefix(line: &str) -> Option<&str> {
    bracketed_time(line)
        .or_else(|| date_and_time(line))
        .or_else(|| kernel_level(line))
        .or_else(|| logcat_tag(line))
        .or_else(|| driver_tag(line))
}

/// `[  12.345678]`, `[Mon Jan  4 12:00:01 2027]` or `[12:00:01]`, with any `[ T123]` and sender after it.
fn bracketed_time(line: &str) -> Option<&str> {
    let (time, rest) = line.strip_prefix('[')?.split_once(']')?;
    let is_time = like(time.trim_start_matches([' ', '+']), "9.9").is_some()
        || time.split([' ', 'T']).any(|word| like(word, "9:9").is_some());
    if !is_time {
        return None;
    }
    let rest = like(rest, "[ T9]").or_else(|| like(rest, "[ C9]")).unwrap_or(rest);
    Some(sender(rest, false).unwrap_or(rest))
}

/// `Jan 04 12:00:01`, `2027-01-04T12:00:01.5Z`, `01-04 12:00:01.500` or `1799064001.5`, with any sender after it.
fn date_and_time(line: &str) -> Option<&str> {
    if let Some(rest) = like(line, "9.9") {
        return sender(rest, false);
    }
    let (mut rest, mut has_month) = (line, false);
    for _ in 0..5 {
        let (word, after) = first_word(rest)?;
        let clock = like(word, "9-9-9T").or_else(|| like(word, "9-9-9_")).unwrap_or(word);
        if let Some(zone) =
            like(clock, "9:9:9").filter(|zone| clock.find(':') <= Some(2) && !zone.contains(char::is_lowercase))
        {
            let is_syslog = has_month || zone.contains(['+', '-']);
            let past_zone = first_word(after).filter(|(zone, _)| has_month && is_zone(zone));
            let after = past_zone.map_or(after, |(_, after)| after);
            return Some(runner_stream(after).or_else(|| sender(after, is_syslog)).unwrap_or(after));
        }
        let is_name = word.chars().count() <= 5 && word.starts_with(char::is_alphabetic) && !word.contains(':');
        let is_date = word.len() <= 10 && word.bytes().all(|byte| byte.is_ascii_digit() || b"-/.".contains(&byte));
        if !is_name && !is_date {
            return None;
        }
        (rest, has_month) = (after, has_month || is_name);
    }
    None
}

fn is_zone(word: &str) -> bool {
    word == "UTC" || (word.len() <= 4 && word.ends_with('T') && word.bytes().all(|byte| byte.is_ascii_uppercase()))
}

/// `host program[12]:`, `host kernel:`, or logcat's `123 456 E tag:`.
///
/// Two words and a colon can as well be the line's own, so they count only after a time in syslog's form.
fn sender(line: &str, is_syslog: bool) -> Option<&str> {
    if let Some((level, tagged)) = like(line, " 9 9").and_then(first_word)
        && is_logcat_level(level)
    {
        return Some(tagged.split_once(": ").map_or("", |(_, rest)| rest));
    }
    let is_sender =
        |word: &str| word == "kernel:" || word.find('[').is_some_and(|at| like(&word[at..], "[9]:") == Some(""));
    let (host, rest) = first_word(line)?;
    if host.ends_with(':') {
        return (is_syslog && is_sender(host)).then_some(rest);
    }
    let (program, rest) = first_word(rest)?;
    (is_sender(program) || (is_syslog && program.ends_with(':'))).then_some(rest)
}

/// GitLab's `01O`.
fn runner_stream(line: &str) -> Option<&str> {
    first_word(line).filter(|(word, _)| matches!(*word, "00O" | "00E" | "01O" | "01E")).map(|(_, rest)| rest)
}

/// `<3>`, `kern  :err   :`, or the `3,1234,5678,-;` of `/dev/kmsg`.
fn kernel_level(line: &str) -> Option<&str> {
    like(line, "<9>").or_else(|| like(line, "9,9,9,-;")).or_else(|| Some(like(line, "kern :")?.split_once(':')?.1))
}

/// `E/tag( 123):`.
fn logcat_tag(line: &str) -> Option<&str> {
    let (level, rest) = line.split_at_checked(1)?;
    let tagged = rest.strip_prefix('/').filter(|_| is_logcat_level(level))?;
    Some(tagged.split_once(':')?.1)
}

fn is_logcat_level(word: &str) -> bool {
    matches!(word, "V" | "D" | "I" | "W" | "E" | "F")
}

/// `amdgpu 0000:03:00.0:`, `[drm:function [module]]`, or one of [`TAGS`].
fn driver_tag(line: &str) -> Option<&str> {
    let (word, rest) = first_word(line)?;
    if word.starts_with("MESA") && TAGS.contains(&word) {
        let level = first_word(rest).filter(|(level, _)| matches!(*level, "error:" | "warning:" | "info:" | "debug:"));
        return Some(level.map_or(rest, |(_, rest)| rest));
    }
    if TAGS.contains(&word) {
        return Some(rest);
    }
    if word.starts_with("[drm:") {
        return Some(line.split_once(']')?.1.trim_start_matches(']'));
    }
    let (device, rest) = first_word(rest)?;
    matches!(device.as_bytes(), [_, _, _, _, b':', _, _, b':', _, _, b'.', _, b':']).then_some(rest)
}

fn first_word(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    (!line.is_empty()).then(|| line.split_once(char::is_whitespace).unwrap_or((line, "")))
}

/// What follows a start like `pattern`, in which `9` stands for a number and a space for any number of spaces.
fn like<'a>(text: &'a str, pattern: &str) -> Option<&'a str> {
    pattern.chars().try_fold(text, |text, wanted| match wanted {
        ' ' => Some(text.trim_start()),
        '9' => Some(text.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|rest| rest.len() < text.len()),
        _ => text.strip_prefix(wanted),
    })
}

#[cfg(test)]
mod tests {
    use super::strip;

    #[test]
    fn prefixes_go_and_the_line_stays() {
        let prefixes = [
            "",
            "[  123.000004] ",
            "<3>[  123.000004][ T812] amdgpu 0000:c3:00.0: amdgpu: ",
            "[  +0.000004] [drm:amdgpu_job_timedout [amdgpu]] *ERROR* ",
            "[Mon Jan  4 12:00:01 2027] i915 0000:00:02.0: [drm] ",
            "kern  :err   : [  123.000004] ",
            "3,1234,5678,-;",
            "2027-01-04T12:00:01,123456+00:00 host kernel: ",
            "Jan 04 12:00:01 host app[12]: ",
            "Jan  4 12:00:01 host kernel: [  123.000004] ",
            "janv. 04 12:00:01.123456 host user: ",
            "Jan 04 12:00:01 kernel: ",
            "Mon 2027-01-04 12:00:01 CET host app[12]: ",
            "[  123.000004] host kernel: ",
            "1799064001.123456 host app[12]: ",
            "01-04 12:00:01.123  1234  1240 E MESA    : ",
            "01-04 12:00:01.123 E/radv    ( 1234): ",
            "2027-01-04T12:00:01.1234567Z ",
            "2027-01-04T12:00:01.123456Z 01O ",
            "[2027-01-04T12:00:01.123Z] MESA: error: ",
            "12:00:01 ",
        ];
        let lines = [
            "",
            "ring name: gfx_0.0.0",
            "kernel: 6.12.0",
            "HWIP: GC[1][0]: v10.3.0.0.0",
            "[0x0@0x1800 + 0x00c0] [0xc0008b00] Opcode",
            "00000000: 3132 3a30 303a 3031  12:00:01",
            "ib[3]: 0x1",
        ];
        for prefix in prefixes {
            for line in lines {
                assert_eq!(strip(format!("{prefix}{line}").trim_end()), line, "after `{prefix}`");
            }
        }
    }
}
