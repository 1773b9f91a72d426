/* The program's commands. Each takes its own name and arguments, and returns the exit status. */
#pragma once

#define CHSHIFT_VERSION "0.1.0"

enum { EXIT_USAGE = 2 };

int command_serve(int argc, char **argv);
int command_rewrite(int argc, char **argv);
int command_check(int argc, char **argv);
int command_schema(int argc, char **argv);
int command_copy(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_report(int argc, char **argv);
