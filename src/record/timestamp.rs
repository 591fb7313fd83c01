//! Instants in whole UTC seconds, and the ways people write them.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use time::format_description::well_known::Rfc3339;
use time::{Date, Month, OffsetDateTime, Time, UtcOffset};

use super::{ParseError, text::pattern};

const DAY: i64 = 86_400;
/// The years 0000 to 9999, which are all that RFC 3339 can write.
const RANGE: std::ops::RangeInclusive<i64> = -62_167_219_200..=253_402_300_799;
const EXPECTED: &str = "a time that exists: write it like 2027-01-31, 2027-01-31T08:00+08:00 or 90d";

/// An instant, to the second. It is written in RFC 3339, in UTC.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Timestamp(i64);

impl Timestamp {
    /// Returns the system clock's time.
    pub fn now() -> Self {
        Self::from_unix(OffsetDateTime::now_utc().unix_timestamp())
    }

    /// Makes one from seconds since 1970, held within the years 0000 to 9999.
    pub fn from_unix(seconds: i64) -> Self {
        Self(seconds.clamp(*RANGE.start(), *RANGE.end()))
    }

    /// Returns the seconds since 1970.
    pub fn unix(self) -> i64 {
        self.0
    }

    /// Returns the instant that many days later, or earlier if `days` is negative.
    #[must_use]
    pub fn plus_days(self, days: i64) -> Self {
        Self::from_unix(self.0.saturating_add(days.saturating_mul(DAY)))
    }

    /// Reads a date, a date and time, a word such as `tomorrow`, or a span such as `90d` that lies after `now`.
    ///
    /// A time with no zone is UTC. The year comes first, since `01/02/2027` has two meanings.
    ///
    /// ```
    /// # use governed_memory::Timestamp;
    /// let now = Timestamp::now();
    /// assert_eq!(Timestamp::parse("90d", now)?, now.plus_days(90));
    /// assert_eq!(Timestamp::parse("2027-01-01T08:00+08:00", now)?.to_string(), "2027-01-01T00:00:00Z");
    /// # Ok::<(), governed_memory::ParseError>(())
    /// ```
    pub fn parse(text: &str, now: Self) -> Result<Self, ParseError> {
        Self::parse_towards(text, now, 1)
    }

    /// Like [`Timestamp::parse`], but a span such as `7d` lies before `now`.
    pub fn parse_past(text: &str, now: Self) -> Result<Self, ParseError> {
        Self::parse_towards(text, now, -1)
    }

    fn parse_towards(text: &str, now: Self, direction: i64) -> Result<Self, ParseError> {
        let trimmed = text.trim();
        absolute(trimmed)
            .or_else(|| now.0.checked_add(relative(trimmed, direction)?))
            .filter(|seconds| RANGE.contains(seconds))
            .map(Self)
            .ok_or_else(|| ParseError::new(text, EXPECTED))
    }
}

fn absolute(text: &str) -> Option<i64> {
    static SPELLED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?xi)^
            (?<year>[0-9]{4}) (?: [-/.年] (?<month>[0-9]{1,2}) [-/.月] (?<day>[0-9]{1,2}) 日? | (?<mm>[0-9]{2}) (?<dd>[0-9]{2}) )
            (?: (?:T|\ +) (?<hour>[0-9]{1,2}) :? (?<minute>[0-9]{2}) (?: :? (?<second>[0-9]{2}) (?:[.,][0-9]+)? )?
                \ * (?: Z | UTC | GMT | (?<sign>[-+]) (?<zone_hour>[0-9]{2}) (?: :? (?<zone_minute>[0-9]{2}) )? )?
            )?$",
        )
    });
    if let Ok(time) = OffsetDateTime::parse(text, &Rfc3339) {
        return Some(time.unix_timestamp());
    }
    let found = SPELLED.captures(text)?;
    let month = Month::try_from(number::<u8>(&found, "month").or(number(&found, "mm"))?).ok()?;
    let day = number(&found, "day").or(number(&found, "dd"))?;
    let date = Date::from_calendar_date(number(&found, "year")?, month, day).ok()?;
    let [hour, minute, second] = ["hour", "minute", "second"].map(|name| number(&found, name).unwrap_or(0));
    let sign: i8 = if found.name("sign").is_some_and(|sign| sign.as_str() == "-") { -1 } else { 1 };
    let [hours, minutes] = ["zone_hour", "zone_minute"].map(|name| sign * number(&found, name).unwrap_or(0));
    let zone = UtcOffset::from_hms(hours, minutes, 0).ok()?;
    Some(date.with_time(Time::from_hms(hour, minute, second).ok()?).assume_offset(zone).unix_timestamp())
}

fn number<T: FromStr>(found: &Captures<'_>, name: &str) -> Option<T> {
    found.name(name)?.as_str().parse().ok()
}

/// Returns the seconds from now that a word or a span stands for.
fn relative(text: &str, direction: i64) -> Option<i64> {
    let text = text.to_ascii_lowercase();
    match text.as_str() {
        "now" => return Some(0),
        "yesterday" => return Some(-DAY),
        "tomorrow" => return Some(DAY),
        _ => {}
    }
    let (span, direction) = match text.strip_prefix('-').or(text.strip_suffix("ago")) {
        Some(span) => (span, -1),
        None => text.strip_prefix('+').map_or((text.as_str(), direction), |span| (span, 1)),
    };
    let (count, unit) = span.split_at(span.find(|character: char| !character.is_ascii_digit())?);
    // A bare `m` is left out: it could be minutes or months.
    let unit_seconds = match unit.trim() {
        "s" | "second" | "seconds" => 1,
        "min" | "minute" | "minutes" => 60,
        "h" | "hour" | "hours" => 3600,
        "d" | "day" | "days" | "天" => DAY,
        "w" | "week" | "weeks" => 7 * DAY,
        "mo" | "month" | "months" => 30 * DAY,
        "y" | "year" | "years" => 365 * DAY,
        _ => return None,
    };
    count.parse::<i64>().ok()?.checked_mul(unit_seconds * direction)
}

impl FromStr for Timestamp {
    type Err = ParseError;

    /// Reads what [`Timestamp::parse`] reads, with spans counted from the system clock's time.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, Self::now())
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = OffsetDateTime::from_unix_timestamp(self.0).map_err(|_| fmt::Error)?;
        formatter.pad(&time.format(&Rfc3339).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Timestamp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    /// Takes only the spelling that we write, so that what is stored is what was signed.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match OffsetDateTime::parse(&text, &Rfc3339) {
            Ok(time) if text.len() == "2027-01-31T00:00:00Z".len() => Ok(Self(time.unix_timestamp())),
            _ => Err(de::Error::custom(ParseError::new(&text, "a time like 2027-01-31T00:00:00Z"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn now() -> Timestamp {
        "2027-03-10T12:00:00Z".parse().unwrap()
    }

    #[rstest]
    #[case("2027-01-01T00:00:00.999Z", "2027-01-01T00:00:00Z")]
    #[case("2027-01-01T08:00+08:00", "2027-01-01T00:00:00Z")]
    #[case("2027-01-01 08:00:30 -0130", "2027-01-01T09:30:30Z")]
    #[case("2027-01-01t08:00", "2027-01-01T08:00:00Z")]
    #[case("2027-01-01 8:05 UTC", "2027-01-01T08:05:00Z")]
    #[case("20270101T080000Z", "2027-01-01T08:00:00Z")]
    #[case(" 2027-01-01 ", "2027-01-01T00:00:00Z")]
    #[case("2027/1/2", "2027-01-02T00:00:00Z")]
    #[case("2027年1月2日", "2027-01-02T00:00:00Z")]
    #[case("90d", "2027-06-08T12:00:00Z")]
    #[case("2 weeks", "2027-03-24T12:00:00Z")]
    #[case("3h ago", "2027-03-10T09:00:00Z")]
    #[case("-1d", "2027-03-09T12:00:00Z")]
    #[case("Yesterday", "2027-03-09T12:00:00Z")]
    fn reads_times_as_people_write_them(#[case] written: &str, #[case] meant: &str) {
        assert_eq!(Timestamp::parse(written, now()).unwrap().to_string(), meant);
    }

    #[rstest]
    #[case::day_or_month_first("01/02/2027")]
    #[case::minutes_or_months("3m")]
    #[case::no_such_day("2027-02-30")]
    #[case::no_such_hour("2027-02-01T25:00")]
    #[case::no_such_zone("2027-02-01T05:00+99:99")]
    #[case::no_unit("90")]
    #[case::beyond_9999("9999-12-31T23:59:59-01:00")]
    #[case::overflow("9223372036854775807y")]
    #[case::empty("")]
    fn refuses_what_has_no_single_meaning(#[case] written: &str) {
        assert!(Timestamp::parse(written, now()).unwrap_err().to_string().contains("is not a time"));
    }

    #[test]
    fn a_span_in_a_question_about_the_past_counts_backwards() {
        assert_eq!(Timestamp::parse_past("7d", now()), Ok(now().plus_days(-7)));
    }
}
