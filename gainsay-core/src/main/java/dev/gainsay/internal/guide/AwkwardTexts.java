package dev.gainsay.internal.guide;

import java.util.List;
import java.util.stream.Stream;

/** Short texts that mean something to a parser, a template, a path or a query, and that chance hardly ever spells. */
public final class AwkwardTexts {
    private static final String NUMBERS =
            "-1 0 1 1.0 -0 +1 007 1e3 0x1F .5 1. 1,000 2147483648 -2147483648 9223372036854775808 NaN -";
    private static final String WORDS = "null true false a.b a@b.c 2024-02-29 24:00 http://a a=b&c=d CON";
    private static final String TEMPLATES = "${a} ${ {{a}} #{a} {0} {} %s %d %n % $1 $";
    private static final String PATHS = "../ ../../a ..\\ ./ / // a/ .. . C:\\ ~ %2F %00 ? #";
    private static final String QUOTING = "\\ \\\\ \\n \\u0041 \\\" ' '' \" \"\" \"a\" ` ,, ; -- /* */ :: || a,b";
    private static final String MARKUP = "<a> </a> <script> <!-- ]]> &amp; &#0; & [] [[a]] () (( .* [a- *";
    private static final List<String> SPACE_AND_UNICODE = List.of(
            "\r\n",
            "a\r\nb",
            "\n\n",
            "\r",
            "a\n",
            "\t",
            "  ",
            " a ",
            "a  b",
            "\0",
            "' OR '1'='1",
            "\uFEFFa",
            "e\u0301",
            "\u00DF",
            "\u0130",
            "\u200B",
            "\u202E",
            "\u0661\u0662",
            "\uD83D\uDC69\u200D\uD83D\uDCBB");

    public static final List<String> ALL = Stream.concat(
                    SPACE_AND_UNICODE.stream(),
                    Stream.of(String.join(" ", NUMBERS, WORDS, TEMPLATES, PATHS, QUOTING, MARKUP)
                            .split(" ")))
            .toList();

    private AwkwardTexts() {}
}
