package io.github.cuckooguard.jdbc;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives all strings that a column treats as equal one form. It may also merge strings that the column tells apart.
 *
 * <p>A column's limit cuts trailing spaces off a write without complaint, so every fold drops them. Drivers send a lone
 * surrogate as a question mark, so every fold does too.
 */
interface TextFold {
    TextFold EXACT = byCharacter(" ", Character::toString);

    /** The form, or null if the key could equal strings of more than one form. */
    @Nullable
    String apply(String key);

    default TextFold after(UnaryOperator<@Nullable String> first) {
        return key -> {
            String prepared = first.apply(key);
            return prepared == null ? null : apply(prepared);
        };
    }

    /** Replaces each code point by its form, then drops the forms of the {@code padding} characters from the end. */
    static TextFold byCharacter(String padding, IntFunction<String> forms) {
        return new ByCharacter(padding, forms);
    }

    /** Returns a key that is its own form as it is, so that the usual lookup allocates nothing. */
    final class ByCharacter implements TextFold {
        private final IntFunction<String> forms;
        private final String[] ascii = new String[128];
        private final boolean[] unchanged = new boolean[Character.MIN_SURROGATE];
        private final char[] padding;

        private ByCharacter(String padding, IntFunction<String> forms) {
            this.forms = forms;
            Arrays.setAll(ascii, forms);
            for (char c = 0; c < unchanged.length; c++) {
                String form = forms.apply(c);
                unchanged[c] = form.length() == 1 && form.charAt(0) == c;
            }
            this.padding = replace(padding, 0).toCharArray();
        }

        @Override
        public String apply(String key) {
            int same = 0;
            while (same < key.length() && key.charAt(same) < unchanged.length && unchanged[key.charAt(same)]) {
                same++;
            }
            String form = same == key.length() ? key : replace(key, same);
            int end = form.length();
            while (end > 0 && isPadding(form.charAt(end - 1))) {
                end--;
            }
            return end == form.length() ? form : form.substring(0, end);
        }

        private boolean isPadding(char c) {
            for (char pad : padding) {
                if (c == pad) {
                    return true;
                }
            }
            return false;
        }

        private String replace(String key, int from) {
            var form = new StringBuilder(key.length()).append(key, 0, from);
            for (int at = from; at < key.length(); ) {
                int c = key.codePointAt(at);
                at += Character.charCount(c);
                if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                    c = '?';
                }
                form.append(c < ascii.length ? ascii[c] : forms.apply(c));
            }
            return form.toString();
        }
    }
}
