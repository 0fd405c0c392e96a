SELECT members.name, count(entries.minutes) AS finished
FROM members
LEFT JOIN entries ON entries.member_id = members.id
GROUP BY members.id
ORDER BY finished DESC;
