import java.nio.charset.StandardCharsets;
import org.antlr.v4.runtime.*;
import org.antlr.v4.runtime.atn.PredictionMode;

/** Check CLASS_PREFIX RULE: parses statements that end in zero bytes, and prints "ok" or the fault for each. */
public class Check {
    static final BaseErrorListener THROWER = new BaseErrorListener() {
        @Override
        public void syntaxError(Recognizer<?, ?> r, Object o, int line, int column, String why, RecognitionException e) {
            throw new IllegalArgumentException(line + ":" + column + " " + why.replaceAll("\\s+", " "));
        }
    };

    static void parse(String prefix, String rule, String sql, PredictionMode mode) throws Exception {
        // Both lexers know only capitals.
        var text = CharStreams.fromString(sql.toUpperCase(java.util.Locale.ROOT));
        var lexer = (Lexer) Class.forName(prefix + "Lexer").getConstructor(CharStream.class).newInstance(text);
        var tokens = new CommonTokenStream(lexer);
        var parser = (Parser) Class.forName(prefix + "Parser").getConstructor(TokenStream.class).newInstance(tokens);
        for (Recognizer<?, ?> each : new Recognizer<?, ?>[] {lexer, parser}) {
            each.removeErrorListeners();
            each.addErrorListener(THROWER);
        }
        parser.getInterpreter().setPredictionMode(mode);
        parser.getClass().getMethod(rule).invoke(parser);
    }

    static String verdict(String prefix, String rule, String sql) {
        String fault = null;
        // The quick mode accepts only what the full one does.
        for (var mode : new PredictionMode[] {PredictionMode.SLL, PredictionMode.LL}) {
            try {
                parse(prefix, rule, sql, mode);
                return "ok";
            } catch (Exception e) {
                fault = String.valueOf(e.getCause() == null ? e : e.getCause());
            }
        }
        return fault.substring(0, Math.min(fault.length(), 200));
    }

    public static void main(String[] args) throws Exception {
        var statements = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0");
        Runnable all = () -> {
            for (String sql : statements) System.out.println(verdict(args[0], args[1], sql));
        };
        new Thread(null, all, "deep", 1 << 30).start();
    }
}
