#pragma once

#include <string>
#include <string_view>

// Results go to standard output; progress, notes and errors go to standard error.
namespace carom {

/// Writes to standard output exactly as given. Throws `RunError` if it can't.
void print_raw(std::string_view text);

enum class Tone { plain, good, bad, warning };

/// Prints a line on standard output with control characters defused. On a terminal its first word takes
/// the tone's colour, unless NO_COLOR is set.
void say(std::string_view line, Tone tone = Tone::plain);

/// Prints a line where `say` would, exactly as given.
void say_raw(std::string_view line);

bool on_github_actions();

/// Prints a line on standard error with control characters defused.
void note(std::string_view line);

/// Makes `say` write to standard error, which leaves standard output to one JSON document.
void reserve_stdout();

/// Shows how far a job is: one line rewritten on a terminal, or a plain line every ten seconds elsewhere.
/// It may be called as often as is handy, and `say` and `note` clear it.
void show_progress(std::string_view line);
void clear_progress();

/// "0.41 s", "3 min 20 s", "2 h 5 min".
std::string duration_text(double seconds);

}  // namespace carom
