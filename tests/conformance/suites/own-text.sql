-- Strings, regular expressions, JSON, encodings and hashes on edge values. Model-written.

-- dataset: values

-- case: substring-columns
SELECT s, n, m, hex(substring(s, n, m)), hex(substring(s, n))
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn,
    (SELECT arrayJoin([-9, -1, 0, 1, 4]) AS m) AS tm
ORDER BY s, n, m;

-- case: substring-constants
SELECT s, hex(substring(s, -5, 3)), hex(substring(s, -5, -1)), hex(substring(s, 2, -1)), hex(substring(s, -2)), substring('abc', -5, 3), substring('abc', 0), substringUTF8('abc', -5, 3)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: substringUTF8-columns
SELECT s, n, substringUTF8(s, n), substringUTF8(s, n, 2), substringUTF8(s, 2, n), substringUTF8(s, -2, 1)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY s, n;

-- case: substringUTF8-negative
SELECT s, n, m, substringUTF8(s, n, m)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn,
    (SELECT arrayJoin([-9, -1, 0, 1, 4]) AS m) AS tm
ORDER BY s, n, m;

-- case: left-and-right
SELECT s, n, hex(left(s, n)), hex(right(s, n)), leftUTF8(s, n), rightUTF8(s, n)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY s, n;

-- case: overlay
SELECT s, n, m, hex(overlay(s, 'XY', n, m)), overlayUTF8(s, 'ö', n)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn,
    (SELECT arrayJoin([-9, -1, 0, 1, 4]) AS m) AS tm
ORDER BY s, n, m;

-- case: pads
SELECT s, n, hex(leftPad(s, abs(n), 'xä')), rightPadUTF8(s, abs(n), 'xä'), leftPadUTF8(s, abs(n)), repeat(s, n), space(n)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY s, n;

-- case: case
SELECT s, lower(s), upper(s), lowerUTF8(s), upperUTF8(s), initcap(s), hex(reverse(s)), reverseUTF8(s), ascii(s), firstLine(s)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: trims
SELECT s, trimBoth(s), trimLeft(s, 'a '), hex(trimBoth(s, 'ä')), translate(s, 'aab', 'xy'), translateUTF8(s, 'ä日', 'a本'), appendTrailingCharIfAbsent(s, 'c')
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: bytes
SELECT hex(s) AS h, length(s), lengthUTF8(s), isValidUTF8(s), hex(toValidUTF8(s)), hex(lower(s)), hex(upper(s)), hex(reverse(s)), hex(trim(s)), hex(replaceAll(s, 'A', 'ä')), position(s, 'A'), startsWith(s, 'A'), s LIKE '%A%', hex(concat(s, 'ä')), hex(repeat(s, 2)), base64Encode(s), bin(s), ascii(s), isValidASCII(s)
FROM
    (SELECT unhex(arrayJoin(['', '00', '6100', 'C3', '41C3A4FF', 'FFFE41', 'E28241', '5C41', '20C320'])) AS s) AS tb
ORDER BY s;

-- case: fixed
SELECT s, length(toFixedString(s, 20) AS f), empty(f), hex(lower(f)), hex(reverse(f)), hex(concat(f, 'x')), lengthUTF8(f), f LIKE 'a%c', hex(substring(f, 3, 3)), toJSONString(f), hex(MD5(f))
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: nulls
SELECT s, concat(nullIf(s, 'a') AS t, 'x'), length(t), t LIKE 'a%', position(t, 'b'), extract(t, '.'), splitByChar(',', t), domain(t), JSONExtractInt(t), cityHash64(t), replaceOne(t, 'a', ''), lowerUTF8(t), splitByChar(',', t)[1]
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: search-columns
SELECT s, x, position(s, x), positionUTF8(s, x), positionCaseInsensitive(s, x), countSubstrings(s, x), startsWith(s, x), endsWith(s, x), replaceAll(s, x, '-'), replaceOne(s, x, '-'), s LIKE x, s NOT LIKE x
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin(['', 'a', 'b', 'ä', 'aa', '%', '_b%', 'a\\%%', '%\\b%', 'ΣΑΣ']) AS x) AS tx
ORDER BY s, x;

-- case: search-start
SELECT s, n, position(s, 'b', toUInt8(abs(n))), position(s, '', toUInt8(abs(n))), positionUTF8(s, 'c', toUInt8(abs(n))), countSubstrings(s, 'aa', toUInt8(abs(n)))
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY s, n;

-- case: search-no-case
SELECT s, s ILIKE '%ÄB%', s ILIKE 'STRAßE%', s ILIKE 'a\\%B\\_%', s NOT ILIKE '_BC', positionCaseInsensitiveUTF8(s, 'σα'), multiSearchAnyCaseInsensitiveUTF8(s, ['Ä', 'X']), hasTokenCaseInsensitive(s, 'B'), hasSubsequenceUTF8(s, 'äc')
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: search-no-case-columns
SELECT s, x, s ILIKE x, positionCaseInsensitiveUTF8(s, x)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin(['', 'a', 'b', 'ä', 'aa', '%', '_b%', 'a\\%%', '%\\b%', 'ΣΑΣ']) AS x) AS tx
ORDER BY s, x;

-- case: search-several
SELECT s, multiSearchFirstIndex(s, ['c', 'a']), multiSearchFirstPosition(s, ['c', 'b']), multiSearchAllPositionsUTF8(s, ['c', '']), multiSearchAny(s, [s, 'q']), multiMatchAny(s, ['^a.b$', '\\d']), hasAnyTokens(s, 'b y'), hasAllTokens(s, ['x', 'z'])
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: splits
SELECT s, splitByChar(',', s, 2), splitByChar(',', s)[-1], splitByString('aa', s), splitByRegexp('[ ,]', s), splitByWhitespace(s), splitByNonAlpha(s), alphaTokens(s, 1), tokens(s), ngrams(s, 2), tokens(s, 'array')
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: substringIndex
SELECT s, n, substringIndex(s, ',', n), substringIndexUTF8(s, 'ä', n)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY s, n;

-- case: arrayStringConcat
SELECT s, arrayStringConcat([s, NULL, 'x'], '-'), arrayStringConcat([length(s), 1]), concatWithSeparator('/', s, 1, [s]), format('{1}{{}}{0}', s, 2)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: regexp-preference
SELECT s, extract(s, 'a|aa'), extract(s, '(a*?)a$'), extract(s, '(.*?),'), replaceRegexpAll(s, 'a|ab|abc', '-'), extractAll(s, 'a{1,2}?'), extractGroups(s, '(a+?)(a*)'), regexpExtract(s, '(.*)(.+)', 2), extractAllGroupsVertical(s, '(\\w)(,?)')
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: regexp-syntax
SELECT s, match(s, '(?i)straße σας'), match(s, '^\\p{Han}+$'), match(s, '\\bb\\b'), match(s, '(?m)^b'), match(s, '(?-s)a.b'), match(s, '\\Q%b\\E'), match(s, '[[:upper:]]\\x25'), match(s, 'a{1,300}$'), regexpQuoteMeta(s)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: regexp-empty-matches
SELECT s, extractAll(s, '[^,]*'), countMatches(s, 'a*'), replaceRegexpAll(s, '^\\s*|\\s*$', ''), replaceRegexpAll(s, '\\s*$', '-'), replaceRegexpAll(s, '(.*)', '\\1'), replaceRegexpOne(s, '(b)?(.)', '\\2\\0\\\\\\x')
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: json-scalars
SELECT j, isValidJSON(j), JSONType(j), JSONLength(j), JSONExtractInt(j), JSONExtractUInt(j), JSONExtractFloat(j), JSONExtractBool(j), JSONExtractString(j), JSONExtractRaw(j), JSONArrayLength(j)
FROM
    (SELECT arrayJoin(['', 'x', ' 1 ', '1.9', '-0.5', '300', '"12"', '"1.555"', '"1e2"', 'true', 'null', '"a\\n\\/\\u00e9\\u0001"', '[]', '{}', '[1, "x", null]', '["x"]', '[null]', '[[], [1]]', '{"a":1,"a":2}', ' {"b": [1.0, 1e3, -0, 1e-2], "a" : "x"}', '{"\\u0061":{"a":[{"a":1.50}]}}', '18446744073709551615', '18446744073709551616', '1e999', '"\\ud800"', '"\\ud83d\\ude00"', '[1,]', '{"a":1}x', '01', '[[[[[[[[[[1]]]]]]]]]]', '{"a":null}']) AS j) AS tj
ORDER BY j;

-- case: json-steps
SELECT j, JSONHas(j, 'a'), JSONExtractRaw(j, 'a'), JSONExtractRaw(j, -1), JSONExtractFloat(j, 'a', 'a', 1, 'a'), JSONKey(j, 1), JSONExtractKeys(j), JSONExtractArrayRaw(j), JSONExtractKeysAndValuesRaw(j)
FROM
    (SELECT arrayJoin(['', 'x', ' 1 ', '1.9', '-0.5', '300', '"12"', '"1.555"', '"1e2"', 'true', 'null', '"a\\n\\/\\u00e9\\u0001"', '[]', '{}', '[1, "x", null]', '["x"]', '[null]', '[[], [1]]', '{"a":1,"a":2}', ' {"b": [1.0, 1e3, -0, 1e-2], "a" : "x"}', '{"\\u0061":{"a":[{"a":1.50}]}}', '18446744073709551615', '18446744073709551616', '1e999', '"\\ud800"', '"\\ud83d\\ude00"', '[1,]', '{"a":1}x', '01', '[[[[[[[[[[1]]]]]]]]]]', '{"a":null}']) AS j) AS tj
ORDER BY j;

-- case: json-types
SELECT j, JSONExtract(j, 'Nullable(UInt8)'), JSONExtract(j, 'Float32'), JSONExtract(j, 'Bool'), JSONExtract(j, 'Nullable(String)'), JSONExtract(j, 'LowCardinality(String)'), JSONExtract(j, 'a', 'Decimal(9, 2)')
FROM
    (SELECT arrayJoin(['', 'x', ' 1 ', '1.9', '-0.5', '300', '"12"', '"1.555"', '"1e2"', 'true', 'null', '"a\\n\\/\\u00e9\\u0001"', '[]', '{}', '[1, "x", null]', '["x"]', '[null]', '[[], [1]]', '{"a":1,"a":2}', ' {"b": [1.0, 1e3, -0, 1e-2], "a" : "x"}', '{"\\u0061":{"a":[{"a":1.50}]}}', '18446744073709551615', '18446744073709551616', '1e999', '"\\ud800"', '"\\ud83d\\ude00"', '[1,]', '{"a":1}x', '01', '[[[[[[[[[[1]]]]]]]]]]', '{"a":null}']) AS j) AS tj
ORDER BY j;

-- case: json-containers
SELECT j, JSONExtract(j, 'Array(Int8)'), JSONExtract(j, 'Array(Nullable(String))'), JSONExtract(j, 'Array(Array(Int8))'), JSONExtract(j, 'Tuple(a String, b Array(Float64))'), JSONExtract(j, 'Map(String, Int8)'), JSONExtractKeysAndValues(j, 'String')
FROM
    (SELECT arrayJoin(['', 'x', ' 1 ', '1.9', '-0.5', '300', '"12"', '"1.555"', '"1e2"', 'true', 'null', '"a\\n\\/\\u00e9\\u0001"', '[]', '{}', '[1, "x", null]', '["x"]', '[null]', '[[], [1]]', '{"a":1,"a":2}', ' {"b": [1.0, 1e3, -0, 1e-2], "a" : "x"}', '{"\\u0061":{"a":[{"a":1.50}]}}', '18446744073709551615', '18446744073709551616', '1e999', '"\\ud800"', '"\\ud83d\\ude00"', '[1,]', '{"a":1}x', '01', '[[[[[[[[[[1]]]]]]]]]]', '{"a":null}']) AS j) AS tj
ORDER BY j;

-- case: json-paths
SELECT j, JSON_VALUE(j, '$.a'), JSON_QUERY(j, '$["b"][0 to 2]'), JSON_EXISTS(j, '$[1]'), JSON_QUERY(j, '$[*]'), JSON_VALUE(j, '$.a.a[*].a'), JSON_QUERY(j, '$')
FROM
    (SELECT arrayJoin(['', 'x', ' 1 ', '1.9', '-0.5', '300', '"12"', '"1.555"', '"1e2"', 'true', 'null', '"a\\n\\/\\u00e9\\u0001"', '[]', '{}', '[1, "x", null]', '["x"]', '[null]', '[[], [1]]', '{"a":1,"a":2}', ' {"b": [1.0, 1e3, -0, 1e-2], "a" : "x"}', '{"\\u0061":{"a":[{"a":1.50}]}}', '18446744073709551615', '18446744073709551616', '1e999', '"\\ud800"', '"\\ud83d\\ude00"', '[1,]', '{"a":1}x', '01', '[[[[[[[[[[1]]]]]]]]]]', '{"a":null}']) AS j) AS tj
ORDER BY j;

-- case: json-simple
SELECT j, simpleJSONHas(j, 'a'), simpleJSONExtractInt(j, 'a'), simpleJSONExtractUInt(j, 'a'), simpleJSONExtractFloat(j, 'a'), simpleJSONExtractBool(j, 'a'), simpleJSONExtractRaw(j, 'a'), simpleJSONExtractString(j, 'a')
FROM
    (SELECT arrayJoin(['"a":-1.5e1x}', '"a":"12x"', '"a": 1,', '"a":truex', '"a":"x\\"\\u0041\\q",', '"a":"x', '"a":[1,"]",{"b":2}],3', '"a":+1}', '"a":', '"a":1', '"a":.5,', '{"a":"x,y"}', '"a":99999999999999999999}']) AS j) AS tk
ORDER BY j;

-- case: json-writing
SELECT s, toJSONString((s, concat(s, '/\x1f'), [length(s), NULL], map(1, s), length(s) / 0, toDate(1), true))
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: encodings
SELECT s, encodeURLComponent(s), encodeURLFormComponent(s), decodeURLFormComponent(encodeURLFormComponent(s)), hex(decodeURLComponent(concat('%', s, '%41%4'))), base64URLDecode(base64URLEncode(s)), hex(tryBase64Decode(s)), unbin(bin(s)), encodeXMLComponent(s)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: hex-numbers
SELECT n, hex(n), hex(toUInt64(n)), bin(toInt16(n)), hex(n / 2), hex(toFloat32(n)), hex(toDecimal32(n, 2)), hex(char(n, 65)), hex(toDate(abs(n)))
FROM
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY n;

-- case: hashes-of-each-length
SELECT s, cityHash64(s), sipHash64(s), xxHash32(s), xxHash64(s), halfMD5(s), murmurHash2_32(s), murmurHash2_64(s), murmurHash3_32(s), CRC32(s), CRC32IEEE(s), CRC64(s), hex(SHA1(s)), hex(SHA224(s))
FROM
    (SELECT substring(repeat('The quick brown fox 123', 9), 1, number) AS s FROM numbers(140)) AS tl
ORDER BY s;

-- case: hashes-of-numbers
SELECT n, cityHash64(n), cityHash64(n / 2), cityHash64(toDecimal64(n, 1)), cityHash64(toDateTime(abs(n))), cityHash64(toDateTime64(abs(n), 3)), sipHash64(n), xxHash32(toInt64(n)), intHash32(n), intHash64(n)
FROM
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY n;

-- case: hashes-combined
SELECT n, cityHash64(n, 'a', (n, 2)), sipHash64('a', n), xxHash64(n, n), xxHash32(n, n), halfMD5(n, 'a'), murmurHash2_64(n, n), murmurHash2_32(n, n), murmurHash3_32(n, n)
FROM
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY n;

-- case: distances
SELECT s, x, editDistance(s, x), editDistanceUTF8(s, x), byteHammingDistance(s, x), stringJaccardIndex(s, x), stringJaccardIndexUTF8(s, x)
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts,
    (SELECT arrayJoin(['', 'a', 'b', 'ä', 'aa', '%', '_b%', 'a\\%%', '%\\b%', 'ΣΑΣ']) AS x) AS tx
ORDER BY s, x;

-- case: readable
SELECT f, formatReadableSize(f), formatReadableDecimalSize(f), formatReadableQuantity(f), formatReadableSize(f / 0), bar(f, -1, 100, 7.5), printf('%8.2f|%-6d|%+06d|%.0f|%%|%3s', f, toInt64(f), toInt64(f), f, 'ä')
FROM
    (SELECT arrayJoin([0, 0.125, -0.375, 1.005, 2.5, 999.999, -1024, 1023.999, 61.5, -3661, 1e8, 1e15, 1e18, -0.001]) AS f) AS tf
ORDER BY f;

-- case: durations
SELECT f, formatReadableTimeDelta(f), formatReadableTimeDelta(f, 'hours')
FROM
    (SELECT arrayJoin([0, 0.125, -0.375, 1.005, 2.5, 999.999, -1024, 1023.999, 61.5, -3661, 1e8, 1e15, 1e18, -0.001]) AS f) AS tf WHERE f < 1e16
ORDER BY f;

-- case: key-value-pairs
SELECT s, extractKeyValuePairs(concat(s, ' k:"x y";', s, 'z:v')), extractKeyValuePairs(s, ',', ' ')
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts WHERE s != ''
ORDER BY s;

-- case: json-rewriting
SELECT n, JSONExtractRaw(concat('[1e21, ', toString(n), 'e-7, "\\u001f\\u2028\\\\u001f"]')), JSONExtract(concat('"2024-02-0', toString(abs(n) % 8 + 1), '"'), 'Date')
FROM
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY n;

-- case: pattern-from-array
SELECT s, arrayFilter(i -> match(s, ['^a', 'c$'][i]), [1, 2, 3]), arrayMap(p -> match(s, p), ['^a|x', '\\d']), match(s, concat('^', regexpQuoteMeta('A%b_\\')))
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: json-constants
SELECT n, JSONExtractString('{"a":1,}', 'a'), JSONExtractInt('x', 'a'), JSONExtractInt('{"a":"x"}', 'a'), JSONExtractRaw('[1,', 1), JSONExtract('{"a":0.12345678901234567891}', 'a', 'Decimal(38, 20)'), JSONExtract(toString(abs(n)), 'DateTime'), JSONExtract(toString(n), 'FixedString(1)')
FROM
    (SELECT arrayJoin([-9, -3, -2, -1, 0, 1, 2, 3, 9]) AS n) AS tn
ORDER BY n;

-- case: rarer
SELECT s, toStringCutToZero(concat(s, '\0x')), URLHash(concat(s, '/')), locate('b', s), startsWithUTF8(s, 'ä')
FROM
    (SELECT arrayJoin(['', 'a', 'abc', 'äbc', ' a b ', 'A%b_\\', 'Straße ΣΑΣ', 'a\nb', '日本語', 'aaaa', 'x,y,,z,']) AS s) AS ts
ORDER BY s;

-- case: older-settings
SELECT s, locate(s, 'b'), splitByChar(',', s, 2), countMatches(s, 'a*'), replaceRegexpAll(s, '\\s*$', '-'), JSON_VALUE(toJSONString([[s]]), '$[0]')
FROM (SELECT arrayJoin(['', 'a,b,c ', 'baa']) AS s)
ORDER BY s
SETTINGS function_locate_has_mysql_compatible_argument_order = 0, splitby_max_substrings_includes_remaining_string = 1,
    count_matches_stop_at_empty_match = 1, optimize_rewrite_regexp_functions = 0, function_json_value_return_type_allow_complex = 1;
